import { groupBy } from '../../analysis/group-by.ts';
import type { Checkpoint } from '../../model/play-recording.ts';
import { maskNumbers } from '../screens.ts';
import type { Glance } from './glance.ts';

/** A game that was changed a little shows the same things a little sooner or later. */
export const SLACK_MS = 3000;
/** What stays for fewer glances than this may be a spark or a fade. A look has its size in its name, and may recur by chance. */
const STEADY_GLANCES = { look: 3, other: 2 };
const LEAST_GAP_MS = 3000;
const MAX_SHOWN = 12;
/** A number that has more values than this in a minute is a score or a clock, which any change to the game alters. */
const MAX_VALUES_A_MINUTE = 6;

/** The texts whose numbers run. */
function runningTexts(glances: Glance[]): Set<string> {
  const texts = new Set(glances.flatMap(({ features }) => [...features].filter((each) => each.startsWith('text '))));
  const most = MAX_VALUES_A_MINUTE * Math.max(1, (glances.at(-1)?.atMs ?? 0) / 60_000);
  return new Set([...groupBy([...texts], maskNumbers).values()].filter(({ length }) => length > most).flat());
}

/** A checkpoint for each time that something new came to stay, and one for the end. */
export function checkpointsOf(glances: Glance[], firstInputMs: number): Checkpoint[] {
  const running = runningTexts(glances);
  const checkpoints: Checkpoint[] = [];
  const known = new Set<string>();
  for (const [order, { atMs, features, state, picture }] of glances.entries()) {
    const recentFor = (feature: string): Glance[] =>
      glances.slice(Math.max(0, order + 1 - STEADY_GLANCES[feature.startsWith('look ') ? 'look' : 'other']), order + 1);
    const steady = [...features].filter(
      (each) => !running.has(each) && recentFor(each).every((one) => one.features.has(each)),
    );
    const fresh = steady.filter((feature) => !known.has(feature));
    const isLast = order === glances.length - 1;
    const isDue = fresh.length > 0 && atMs - (checkpoints.at(-1)?.atMs ?? -Infinity) >= LEAST_GAP_MS;
    // What comes up with no input says nothing of the replay.
    const isEarly = atMs <= firstInputMs || order === 0;
    if (isLast)
      checkpoints.push({ atMs, shows: (fresh.length > 0 ? fresh : steady).slice(0, MAX_SHOWN), state, picture });
    else if (isDue && !isEarly) checkpoints.push({ atMs, shows: fresh.slice(0, MAX_SHOWN), picture });
    if (isDue || isEarly) for (const feature of isEarly ? features : fresh) known.add(feature);
  }
  return checkpoints;
}

/** What a replay lacks around a checkpoint, if that is half of it or more. */
export function missingAt({ atMs, shows }: Checkpoint, glances: Glance[]): string[] {
  const near = glances.filter((each) => Math.abs(each.atMs - atMs) <= SLACK_MS);
  const missing = shows.filter((feature) => !near.some(({ features }) => features.has(feature)));
  return missing.length >= shows.length / 2 ? missing : [];
}
