import type { Fault, Finding } from '../../model/result.ts';

/**
 * The findings of faults of which some have parts. Ids, ignores and baselines apply to each part as if it stood alone,
 * so it does not matter which cause it is listed under. A cause is accepted once all its parts are.
 */
export function findingsWithParts(faults: Fault[], findingsOf: (faults: Fault[]) => Finding[]): Finding[] {
  const singles = findingsOf(faults.flatMap((fault) => fault.parts ?? fault));
  const causes = findingsOf(faults.filter(({ parts }) => parts));
  return faults.map((fault) => {
    if (!fault.parts) return singles.shift() as Finding;
    const cause = { ...(causes.shift() as Finding), parts: singles.splice(0, fault.parts.length) };
    const accepted = cause.parts.every((part) => part.accepted) && cause.parts[0]?.accepted;
    return accepted ? { ...cause, accepted } : cause;
  });
}
