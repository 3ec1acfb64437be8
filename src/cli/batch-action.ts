import { join } from 'node:path';
import type { Command } from 'commander';
import { collectRows } from '../batch/collect-rows.ts';
import { isInShard, stateFile } from '../batch/folder.ts';
import type { Runner } from '../batch/job.ts';
import { mergeShards } from '../batch/merge.ts';
import { batchFiles, writeBatchOutputs } from '../batch/outputs.ts';
import { type PlannedBatch, planBatch } from '../batch/plan-batch.ts';
import { runBatch } from '../batch/run-batch.ts';
import { defaultConcurrency, prepareMachine, runJob } from '../batch/run-job.ts';
import { serverFor } from '../config/jobs.ts';
import { mergeOptions } from '../config/options.ts';
import { requireWritable, toJson } from '../files/files.ts';
import { requireReplaceable } from '../files/own-files.ts';
import { AuditError, messageOf } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import { exitCodeOf } from '../model/verdict.ts';
import { renderBatchTable } from '../report/batch/terminal-table.ts';
import { stdoutScreen } from '../report/terminal/style.ts';
import { type RunningServer, startServer } from '../run/dev-server.ts';
import { openInBrowser } from '../run/output/open.ts';
import { appendJobSummary } from '../run/output/outputs.ts';
import { makePlan, type Plan } from '../run/plan.ts';
import { targetName } from '../target/parse-target.ts';
import type { BatchFlags } from './batch-flags.ts';
import { showBatchProgress } from './batch-progress.ts';
import { interruptSignal } from './interrupt.ts';
import { type Invocation, readInvocation } from './invocation.ts';
import { printNotice } from './print-notice.ts';

interface Runners {
  run: Runner;
  runAlone?: Runner;
  concurrency: number;
  close?(): Promise<void>;
}

/** How many games wait in Redis at a time, which holds their ZIPs in memory. */
const QUEUED_AT_ONCE = 32;

function defaultFolder([first, ...others]: string[], { shard, merge }: BatchFlags): string {
  const name =
    first === undefined || first === '-' || others.length > 0 || merge ? 'batch' : `${targetName(first)}-batch`;
  return join('reports', shard ? `${name}-${shard.index}-of-${shard.count}` : name);
}

async function startRunners(
  { jobs, logins }: PlannedBatch,
  plan: Plan,
  flags: BatchFlags,
  interruption: AbortSignal,
): Promise<Runners> {
  if (flags.queue !== undefined) {
    if (logins.size > 0) throw new AuditError('usage', 'A login is not sent through a queue. Leave out --queue.');
    const { openDispatcher } = await import('../batch/queue/dispatch.ts');
    return { ...(await openDispatcher(flags.queue, printNotice)), concurrency: flags.concurrency ?? QUEUED_AT_ONCE };
  }
  const concurrency = Math.min(flags.concurrency ?? defaultConcurrency(), jobs.length);
  const machine = await prepareMachine(plan.recordOptions, concurrency, plan.settings.timeoutMs, interruption);
  const runnerWith =
    (parallelSessions: number | undefined): Runner =>
    (job, folder, _key, signal) =>
      runJob(
        {
          job,
          source: job.target,
          folder,
          machine: { ...machine, parallelSessions, credentials: logins.get(job.name) },
        },
        signal,
      );
  return {
    run: runnerWith(machine.parallelSessions),
    runAlone: concurrency > 1 ? runnerWith(undefined) : undefined,
    concurrency,
  };
}

async function auditAll(
  inputs: string[],
  out: string,
  plan: Plan,
  invocation: Invocation,
  flags: BatchFlags,
  onUnsaved: (error: unknown) => void,
): Promise<Result[]> {
  if (inputs.length === 0 && process.stdin.isTTY) {
    throw new AuditError('usage', 'Give the games: targets, a folder of them, or a list. See loop-audit batch --help.');
  }
  const { shard = { index: 1, count: 1 }, redo = false } = flags;
  const rows = await collectRows(inputs.length > 0 ? inputs : ['-'], out);
  const planned = await planBatch(rows, invocation.config, invocation.flags, out);
  await requireReplaceable(out, [stateFile(shard)]);
  const signal = interruptSignal();
  const { close, ...runners } = await startRunners(planned, plan, flags, signal);
  const wanted = rows.map(({ target }) => serverFor(invocation.config, target)).find(Boolean);
  let server: RunningServer | undefined;
  try {
    server = wanted && (await startServer(wanted, signal));
    const progress = showBatchProgress(rows.filter((_row, position) => isInShard(position, shard)).length);
    const options = { ...runners, out, shard, redo, signal, onResult: progress.add, onUnsaved };
    return await runBatch(planned.jobs, options).finally(progress.stop);
  } finally {
    await Promise.all([close?.(), server?.stop()]);
  }
}

export async function batchAction(inputs: string[], command: Command): Promise<void> {
  const invocation = await readInvocation(command);
  const flags = command.opts<BatchFlags>();
  // Which audits run is checked for each game, since its own options may give what they need.
  const { only, skip, rates, ...shared } = mergeOptions(invocation.config.options, invocation.flags);
  const plan = await makePlan(shared);
  const out = plan.out ?? defaultFolder(inputs, flags);
  await requireWritable(out);
  await requireReplaceable(out, batchFiles(plan.formats));
  // The results are still shown when the disk has no room for them.
  const unsaved: unknown[] = [];
  const onUnsaved = (error: unknown): undefined => void unsaved.push(error);
  const results = await (flags.merge
    ? mergeShards(inputs, out, onUnsaved)
    : auditAll(inputs, out, plan, invocation, flags, onUnsaved));
  const files = await writeBatchOutputs(results, out, plan.formats).catch(onUnsaved);
  if (unsaved.length > 0) printNotice(messageOf(unsaved[0]));
  await appendJobSummary(results).catch((error) => printNotice(messageOf(error)));
  const { json, open } = invocation;
  process.stdout.write(json ? toJson({ schemaVersion: 1, results }) : renderBatchTable(results, stdoutScreen(), files));
  process.exitCode = exitCodeOf(unsaved.length === 0 ? results : [...results, { verdict: 'error' }]);
  if (open && files?.[0]) await openInBrowser(files[0]);
}
