import type { Command } from 'commander';
import { AuditError } from '../model/errors.ts';
import { DEFAULT_SETTINGS } from '../model/settings.ts';
import { CONCURRENCY_FLAG } from './batch-command.ts';
import { addAuditOptions, FLAGS, type Flag } from './flags.ts';
import { interruptSignal } from './interrupt.ts';
import { printNotice } from './print-notice.ts';

interface WorkerFlags {
  queue?: string;
  concurrency?: number;
  browser?: string;
  sandbox: boolean;
}

const WORKER_FLAGS: Flag[] = [
  { flags: '--queue <redis url>', about: 'The Redis server that the batch uses', fallback: 'LOOP_AUDIT_QUEUE' },
  CONCURRENCY_FLAG,
  ...FLAGS['Browser and network'].filter(({ flags }) => /^--(browser|no-sandbox)\b/.test(flags)),
];

async function worker({
  queue = process.env.LOOP_AUDIT_QUEUE,
  browser,
  sandbox,
  ...flags
}: WorkerFlags): Promise<void> {
  if (!queue) throw new AuditError('usage', 'Give the queue to work on: --queue redis://localhost:6379');
  const signal = interruptSignal();
  const { defaultConcurrency, prepareMachine } = await import('../batch/run-job.ts');
  const { work } = await import('../batch/queue/work.ts');
  const concurrency = flags.concurrency ?? defaultConcurrency();
  const machine = await prepareMachine(
    { browserPath: browser, sandbox: sandbox ? 'required' : 'off' },
    concurrency,
    DEFAULT_SETTINGS.timeoutMs,
    signal,
  );
  await work(queue, { machine, concurrency, signal, log: printNotice });
}

export function addWorkerCommand(program: Command): void {
  const command = program.command('worker').description('Take batch jobs from a queue').action(worker);
  addAuditOptions(command, { Worker: WORKER_FLAGS });
}
