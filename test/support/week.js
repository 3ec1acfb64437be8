import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { project } from './project.js';
import { gamePage } from './site.js';
import { zipOf } from './zip.js';

/** A cheap audit that still loads and plays each game. */
export const CHEAP = ['--only', 'portal', '--profile', 'itch', '--start', 'wait 100', '--local-only', '--out', 'out'];

/** A folder of submissions: one that passes, one that fails, and a damaged one. */
export const week = async (more = {}) =>
  project({
    'week/good.zip': await zipOf({ 'Good/index.html': gamePage() }),
    'week/wrong case/play.html': gamePage('<img src="Hero.png" alt="">'),
    'week/wrong case/hero.png': '',
    'week/cut.zip': 'PK',
    ...more,
  });

export const readOut = (folder, path) => readFile(join(folder, 'out', path), 'utf8');

export const verdictsOf = ({ results }) => results.map(({ name, verdict }) => `${name} ${verdict}`);
