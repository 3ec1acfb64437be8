import { MAX_QUOTED, thrownIn } from '../audits/errors.ts';
import type { Finding } from '../model/result.ts';
import { REDACTED } from '../target/find-secrets.ts';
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

const kindOf = (id: string): string => id.slice(0, id.lastIndexOf('/'));

/** An older baseline quotes the secret that a finding now hides, and its id may be made from it. */
function isSameButForSecret(before: KnownFinding, now: Finding): boolean {
  const parts = now.message.split(/\[redacted[^\]]*\]/);
  if (parts.length === 1 || kindOf(before.id) !== kindOf(now.id)) return false;
  // A long secret may have pushed the rest out of the older message.
  const thrown = thrownIn(before.message ?? '') ?? '';
  const wasCut = thrown.length >= MAX_QUOTED - 1 || thrown.endsWith(REDACTED);
  const pattern = parts
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\d+/g, '\\d+'))
    .reduceRight((rest, part) => `${part}\\S+(?:${rest})${wasCut ? '?' : ''}`);
  return new RegExp(`^${pattern}$`).test(before.message ?? '');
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
    const before = [...unused].find(
      (entry) => (isSame(entry, now) || isSameButForSecret(entry, now)) && isNoWorse(entry, now),
    );
    return before && unused.delete(before);
  });
}
