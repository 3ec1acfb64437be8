import { createHash } from 'node:crypto';
import type { AuditId } from '../../model/audit-id.ts';
import type { Fault } from '../../model/result.ts';

/** Drops what changes from build to build: origins, queries, line numbers and bundlers' hashes. */
const steady = (text = ''): string =>
  text
    .replace(/\bhttps?:\/\/[^/\s]+/g, '')
    .replace(/\?\S*/g, '')
    .replace(/(\.\w+)(:\d+)+/g, '$1')
    .replace(/[-._]?\b[\da-f]{8,}\b|[-.][\w-]{8}(?=\.[a-z]\w{1,4}\b)/g, '');

/** A minifier renames `n.x` to `r.x` at any change, and a thing's place in its list is chance. */
export const steadyName = (entity?: string): string =>
  steady(entity).replace(/(?<![\w$.])[\w$]{1,2}(?=[.[])|\[\d+\]/g, '');

/** An id for each fault, in order. Faults that look alike are numbered from the worst down. */
export function findingIds(audit: AuditId, faults: Fault[]): string[] {
  const ids = faults.map(({ kind, entity, source }) => {
    const digest = createHash('sha256').update(`${steadyName(entity)}\n${steady(source?.file)}`);
    return `${audit}/${kind}/${digest.digest('hex').slice(0, 8)}`;
  });
  const worstFirst = [...faults.keys()].sort((a, b) => (faults[b]?.magnitude ?? 0) - (faults[a]?.magnitude ?? 0));
  return ids.map((id, index) => {
    const rank = worstFirst.filter((other) => ids[other] === id).indexOf(index);
    return rank === 0 ? id : `${id}-${rank + 1}`;
  });
}

export const withoutRank = (id: string): string => id.replace(/(\/[\da-f]{8})-\d+$/, '$1');

/** An error's text without its numbers and minified names. A quoted property is the same in every build. */
export const steadyError = (text: string): string =>
  steady(text.normalize())
    .replace(/\d+(\.\d+)?/g, '0')
    .replace(/(?<![\w$.])[\w$]{1,2}(?=[.[(]\S| is (not|undefined|null)|' (before init|as it is))/g, '');
