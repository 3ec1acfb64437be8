import { thrownIn } from '../audits/errors.ts';
import type { Finding } from '../model/result.ts';
import type { KnownFinding } from './baseline.ts';
import { steadyError, withoutRank } from './finding-id.ts';

/** How much a finding may grow and still be the accepted one. Heap and CPU figures vary a little between runs. */
const GROWTH_ALLOWED = 0.15;

/** An error's id holds only its class and its file, so its text tells it from the next one there. */
function isSame(before: KnownFinding, now: Finding): boolean {
  const [thrownBefore, thrownNow] = [before, now].map(({ id, message }) =>
    id.startsWith('errors/') ? thrownIn(message ?? '') : undefined,
  );
  if (thrownBefore === undefined || thrownNow === undefined) return before.id === now.id;
  return withoutRank(before.id) === withoutRank(now.id) && steadyError(thrownBefore) === steadyError(thrownNow);
}

function isNoWorse(before: KnownFinding, now: Finding): boolean {
  if (before.level === 'warn' && now.level === 'fail') return false;
  if (now.magnitude === undefined || typeof before.magnitude !== 'number') return true;
  return now.magnitude <= before.magnitude + Math.abs(before.magnitude) * GROWTH_ALLOWED;
}

/** The findings that the baseline has. Each of its own accepts one. */
export function knownAmong(findings: Finding[], known: KnownFinding[]): Finding[] {
  const unused = new Set(known);
  return findings.filter((now) => {
    const before = [...unused].find((entry) => isSame(entry, now) && isNoWorse(entry, now));
    return before && unused.delete(before);
  });
}
