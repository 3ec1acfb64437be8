import type { Step } from '../../model/step.ts';
import { formatSteps } from '../../model/step-text.ts';
import { wait } from './trials.ts';
import type { Entry } from './visit.ts';

const BRIEF_WAIT_MS = 500;
/** Countdowns and opening cards are seldom longer. */
const COUNTDOWN_MS = 5000;

function joinWaits(steps: Step[]): Step[] {
  const joined: Step[] = [];
  for (const step of steps) {
    const last = joined.at(-1);
    if (step.kind === 'wait' && last?.kind === 'wait')
      joined[joined.length - 1] = wait(last.durationMs + step.durationMs);
    else joined.push(step);
  }
  return joined;
}

const brief = (entries: Entry[]): Step[] =>
  entries.flatMap(({ steps, trial }) => (trial ? (trial.tap ? [trial.tap, wait(BRIEF_WAIT_MS)] : []) : steps));

/** Ways to repeat a log, from the shortest that might work to the log itself, which does. */
export function routesThrough(log: Entry[]): Step[][] {
  const [opening, ...rest] = log as [Entry, ...Entry[]];
  // A screen that changes by itself makes whatever was being tried look like the cause.
  const turns = rest.filter(({ changed, steps }) => changed && steps.some(({ kind }) => kind !== 'wait'));
  const moves = turns.filter(({ trial }) => !trial);
  const taps = rest.filter(({ trial }) => trial?.tap);
  const likeliest = moves.length > 0 ? moves : [taps.find(({ changed }) => changed) ?? taps.at(-1) ?? []].flat();
  const onTime = (keeps: (entry: Entry) => boolean): Step[] =>
    rest.flatMap((entry) => (keeps(entry) ? entry.steps : [wait(entry.durationMs)]));
  const routes = [
    ...(moves.length > 2 ? [brief(moves.slice(-1))] : []),
    brief(moves),
    brief(turns),
    [...brief(likeliest), wait(COUNTDOWN_MS)],
    onTime((entry) => likeliest.includes(entry)),
    onTime(({ changed }) => changed),
    onTime(() => true),
  ].map((steps) =>
    joinWaits([...opening.steps, ...steps]).filter((step) => step.kind !== 'wait' || step.durationMs > 0),
  );
  return [...new Map(routes.map((steps) => [formatSteps(steps), steps])).values()];
}
