import { dirname } from 'node:path';
import type { Command } from 'commander';
import { jobsFor } from '../config/jobs.ts';
import { requireReplaceable } from '../files/own-files.ts';
import { AuditError } from '../model/errors.ts';
import { judge } from '../run/judge/judge.ts';
import { FIX_FILE, REPORT_FILES } from '../run/output/output-files.ts';
import { writeReports } from '../run/output/outputs.ts';
import { damagedRun, loadRun, runFileAt } from '../run/output/saved-run.ts';
import { makePlan } from '../run/plan.ts';
import { conclude, keep, show } from './conclude.ts';
import { addAuditOptions, FLAGS } from './flags.ts';
import { readInvocation } from './invocation.ts';

async function report(path: string, command: Command): Promise<void> {
  const invocation = await readInvocation(command);
  const file = runFileAt(path);
  const saved = await loadRun(file);
  const [job] = jobsFor(invocation.config, invocation.flags, saved.target);
  // What was played is history, so only the options that judge and render apply.
  const { catchUp, profile, thresholds, levels, ignores, strict, baseline, format } = job?.options ?? {};
  const { only, skip, out = dirname(file) } = invocation.flags;
  const options = { only, skip, catchUp, profile, thresholds, levels, ignores, strict, baseline, format };
  const plan = await makePlan(options, saved.settings);
  const recorded = saved.settings.profile?.rules ?? {};
  if (
    saved.recordings.portalFacts?.visit &&
    Object.keys(plan.settings.profile?.rules ?? {}).some((rule) => !(rule in recorded))
  ) {
    throw new AuditError(
      'usage',
      '--profile: this run did not record what that profile needs. Audit the game again with it.',
    );
  }
  await requireReplaceable(out, [...plan.formats.map((name) => REPORT_FILES[name]), ...(saved.fix ? [FIX_FILE] : [])]);
  const baselineOfRun = plan.baselineOf({ name: saved.name, target: saved.target, isAlone: true });
  try {
    const result = judge({ ...saved, settings: plan.settings }, baselineOfRun);
    const written = await keep(result, writeReports(result, out, plan.formats));
    show(written, invocation);
    await conclude([written], invocation);
  } catch (error) {
    // The audit judged and rendered this same data before it saved it.
    throw error instanceof AuditError ? error : damagedRun(file);
  }
}

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('Judge and render a saved run again, without a browser')
    .argument('<saved run>', 'The folder that an audit wrote, or its run.json.gz')
    .action((path) => report(path, command));
  addAuditOptions(command, { Judging: FLAGS.Judging, Output: FLAGS.Output });
}
