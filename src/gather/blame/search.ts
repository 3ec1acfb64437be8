import type { Suspects } from '../../analysis/blame/suspects.ts';
import type { Remedy } from '../../model/calls/sites.ts';

/** An experiment, which yields what it plays and says whether the fault went. */
export type Cures<Turn> = (remedies: Remedy[]) => Generator<Turn, boolean>;

/** How many of each sort are tried alone. */
const MOST = { limiters: 3, times: 4, steps: 2, others: 6 };

/** The fewest of `open` that cure together with `kept`, given that all of them do. The earlier are preferred. */
function* fewest<Turn>(cures: Cures<Turn>, kept: Remedy[], open: Remedy[]): Generator<Turn, Remedy[]> {
  if (open.length <= 1) return open;
  const [front, back] = [open.slice(0, open.length / 2), open.slice(open.length / 2)];
  if (yield* cures([...kept, ...front])) return yield* fewest(cures, kept, front);
  const ofBack = yield* fewest(cures, [...kept, ...front], back);
  const isEnough = yield* cures([...kept, ...ofBack]);
  return [...(isEnough ? [] : yield* fewest(cures, [...kept, ...ofBack], front)), ...ofBack];
}

/**
 * The fewest remedies under which a fault goes. What feeds time to the rest is tried first: holding back the statement
 * that merely uses a wrong time would cure one signal too, and leave the cause.
 */
export function* findCure<Turn>(cures: Cures<Turn>, suspects: Suspects): Generator<Turn, Remedy[] | undefined> {
  const alone = (sort: keyof Suspects): Remedy[][] => suspects[sort].slice(0, MOST[sort]).map((remedy) => [remedy]);
  const { steps } = suspects;
  const others = suspects.others.slice(0, MOST.others);
  const sets = [
    ...alone('limiters'),
    ...alone('times'),
    ...alone('steps'),
    ...(steps.length > 1 ? [steps] : []),
    ...alone('others'),
    ...(steps.length > 0 && others.length > 0 ? [[...steps, ...others]] : []),
    // One that goes by time after all spoils each set that it is in.
    ...steps.slice(MOST.steps, MOST.steps + MOST.others).map((remedy) => [remedy]),
  ];
  for (const set of sets) if (yield* cures(set)) return yield* fewest(cures, [], set);
  return undefined;
}
