import { join } from 'node:path';
import type { Command } from 'commander';
import { AuditError } from '../model/errors.ts';
import { exitCodeOf } from '../model/verdict.ts';
import { auditGame } from '../run/audit.ts';
import { toJson } from '../run/files.ts';
import { writeOutputs } from '../run/outputs.ts';
import { readPlan } from './flags.ts';
import { interruptSignal } from './interrupt.ts';

export async function auditCommand(target: string | undefined, command: Command): Promise<void> {
  const plan = await readPlan(command);
  if (!target) throw new AuditError('usage', 'Give a game to audit: a URL, a folder, an HTML file or a ZIP.');
  const options = { ...plan.recordOptions, baseline: plan.baseline, artifactDir: plan.out, signal: interruptSignal() };
  const run = await auditGame(target, plan.settings, options);
  await writeOutputs(run, plan.out ?? join('reports', run.result.name), plan.formats);
  const lines = run.result.audits.map(({ id, verdict, summary }) => `${verdict} ${id}: ${summary}\n`);
  process.stdout.write(plan.json ? toJson(run.result) : lines.join(''));
  process.exitCode = exitCodeOf([run.result]);
}
