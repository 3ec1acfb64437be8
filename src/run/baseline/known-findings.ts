import { MAX_QUOTED, thrownIn } from '../../audits/errors.ts';
import type { Finding } from '../../model/result.ts';
import { REDACTED } from '../../target/find-secrets.ts';
import { steadyError, steadyName, withoutRank } from '../judge/finding-id.ts';
import type { KnownFinding } from './baseline.ts';

/** How much a finding may grow and still be the accepted one. Heap and CPU figures vary a little between runs. */
const GROWTH_ALLOWED = 0.15;
/** A rate that is off by this many times less than the worst one does not show the fault. */
const FAINTEST_OFF = 8;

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

const SPEED_KIND = /^refresh-rate\/(per-frame|lost-time|half-dt|slower|limiter|rounding|step-dependent|trajectory)$/;

/**
 * Which entity names a fault of the whole game depends on the rates. A baseline of 0.1.0, which has no magnitude for
 * each rate, may also know a fault by another entity and another cause.
 */
function isSameSpeedFault(before: KnownFinding, now: Finding): boolean {
  const kinds = [before, now].map(({ id }) => kindOf(id));
  const isAlike = kinds[0] === kinds[1] || kinds.every((kind) => SPEED_KIND.test(kind));
  const isWholeGame = [before, now].every(({ message }) => message?.startsWith('The game '));
  return isAlike && !!now.magnitudes && (isWholeGame || !before.magnitudes);
}

/**
 * An id holds the blamed file, and a timing fault's is another when its line is proven than when it is only likely.
 * An entry of 0.1.0 names no file, and its id may hold a bundle's where a finding now has the source's.
 */
function isSameButForFile(before: KnownFinding, now: Finding): boolean {
  if (kindOf(before.id) !== kindOf(now.id) || now.id.startsWith('errors/')) return false;
  if (!before.file && !before.entity)
    return !before.magnitudes && steadyError(before.message ?? '') === steadyError(now.message);
  return !!now.certainty && steadyName(before.entity ?? '') === steadyName(now.entity);
}

function isNoWorse(before: KnownFinding, now: Finding): boolean {
  if (before.level === 'warn' && now.level === 'fail') return false;
  if (now.magnitude === undefined || typeof before.magnitude !== 'number') return true;
  const holds = (is: number, was: number): boolean => is <= was + Math.abs(was) * GROWTH_ALLOWED;
  const byRate = Object.entries(now.magnitudes ?? {});
  const shared = byRate.flatMap(([rate, is]) =>
    before.magnitudes?.[rate] === undefined ? [] : [[is, before.magnitudes[rate]] as const],
  );
  if (shared.length > 0) return holds(Math.max(...shared.map(([is]) => is)), Math.max(...shared.map(([, was]) => was)));
  // With no rate in common, it is enough that one rate is off by no more than the worst one was.
  const off = byRate.map(([, is]) => is).filter((is) => is >= (now.magnitude ?? 0) / FAINTEST_OFF);
  return holds(Math.min(now.magnitude, ...off), before.magnitude);
}

/** The findings that the baseline has. Each of its own accepts one, and those with its very id come first. */
export function knownAmong(findings: Finding[], known: KnownFinding[]): Finding[] {
  const unused = new Set(known);
  const accepted = new Set<Finding>();
  for (const matches of [isSame, isSameButForSecret, isSameSpeedFault, isSameButForFile]) {
    for (const now of findings.filter((finding) => !accepted.has(finding))) {
      const before = [...unused].find((entry) => matches(entry, now) && isNoWorse(entry, now));
      if (before && unused.delete(before)) accepted.add(now);
    }
  }
  return findings.filter((finding) => accepted.has(finding));
}
