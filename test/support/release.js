import { join } from 'node:path';
import { unzip } from '../../src/target/unzip.ts';
import { ROOT } from './cli.js';
import { enter, project } from './project.js';

/** A file that version 0.1.0 wrote. */
export const released = (path) => join(ROOT, 'test/data/release-0.1.0', path);

/** Makes the half-finished batch the working folder: `games` and `out`. */
export async function enterReleasedBatch() {
  await unzip(released('batch.zip'), enter(await project()));
}
