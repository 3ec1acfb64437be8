import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from './root.js';

/** Two working copies may record differently, so each has a cache of its own. */
const DEFAULT_CACHE = join(tmpdir(), 'loop-audit-accuracy', createHash('sha1').update(ROOT).digest('hex').slice(0, 8));

export function readOptions(args) {
  const { values } = parseArgs({
    args,
    options: {
      list: { type: 'string', default: join(ROOT, 'accuracy/games.json') },
      clones: { type: 'string' },
      only: { type: 'string', default: '' },
      guided: { type: 'boolean' },
      full: { type: 'boolean' },
      record: { type: 'boolean' },
      mutants: { type: 'string' },
      cache: { type: 'string', default: DEFAULT_CACHE },
    },
  });
  const mode = `${values.guided ? 'guided' : 'unguided'}${values.full ? '-full' : ''}`;
  return { ...values, only: new RegExp(values.only), cache: resolve(values.cache, mode) };
}
