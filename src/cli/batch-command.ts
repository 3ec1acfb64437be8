import { type Command, InvalidArgumentError } from 'commander';
import type { Shard } from '../batch/folder.ts';
import { addAuditOptions, FLAGS, type Flag } from './flags.ts';

const MAX_CONCURRENCY = 1000;

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Write it as 2/5, for the second of five.');
  return { index, count };
}

export const CONCURRENCY_FLAG: Flag = {
  flags: '--concurrency <count>',
  about: 'Games audited side by side',
  fallback: 'one for each core',
  parse(text) {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_CONCURRENCY) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_CONCURRENCY}.`);
  },
};

const BATCH_FLAGS: Flag[] = [
  CONCURRENCY_FLAG,
  { flags: '--redo', about: 'Audit every game again, also those that have not changed' },
  { flags: '--shard <n/of>', about: 'Audit one part of the list, such as 2/5', parse: parseShard },
  { flags: '--merge', about: 'Audit nothing: join the shards in the given folders' },
  { flags: '--queue <redis url>', about: 'Hand the games to workers through this Redis server' },
];

export function addBatchCommand(program: Command): void {
  const command = program
    .command('batch')
    .description('Audit many games')
    .argument('[inputs...]', 'Targets, a folder of ZIPs and folders, a text, CSV or JSON list, or - for stdin')
    .action(async (inputs) => (await import('./batch-action.ts')).batchAction(inputs, command));
  addAuditOptions(command, { Batch: BATCH_FLAGS, ...FLAGS });
}
