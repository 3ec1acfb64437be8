import { FAULTS } from '../../fixtures/arcade/src/faults/list.js';
import { audit } from './cli.js';

/** One cell of the fault matrix: runs the one audit that must report the fault, on one game, and returns its result. */
export async function auditCell(arcadeUrl, slug, fault, id = FAULTS[fault]) {
  const open = `click a[href^="/games/${slug}"]`;
  const steps = ['--mount', open, '--unmount', 'click header a', '--start', `${open}; click .panel button`];
  const narrow = ['--only', id, '--rates', '60,144', '--cycles', '6', '--play', '2s', '--timeout', '5m'];
  const { audits } = await audit(`${arcadeUrl}?fault=${fault}`, ...steps, ...narrow);
  return audits[id];
}
