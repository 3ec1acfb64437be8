import type { Step } from '../../model/step.ts';
import { formatSteps } from '../../model/step-text.ts';
import { wait } from './trials.ts';
import type { Entry } from './visit.ts';

const BRIEF_WAIT_MS = 500;

export function joinWaits(steps: Step[]): Step[] {
  const joined: Step[] = [];
  for (const step of steps) {
    const last = joined.at(-1);
    if (step.kind === 'wait' && last?.kind === 'wait')
      joined[joined.length - 1] = wait(last.durationMs + step.durationMs);
    else joined.push(step);
  }
  return joined;
}

const isTrial = ({ steps }: Entry): boolean => steps.length > 3;
const firstInput = ({ steps }: Entry): Step[] =>
  steps.filter(({ kind }) => kind !== 'wait' && kind !== 'move').slice(0, 1);

/** Ways to repeat a log, from the shortest that might work to the log itself, which does. */
export function routesThrough(log: Entry[]): Step[][] {
  const brief = (entries: Entry[]): Step[] =>
    entries.flatMap((entry) => (isTrial(entry) ? [...firstInput(entry), wait(BRIEF_WAIT_MS)] : entry.steps));
  const [opening, ...rest] = log as [Entry, ...Entry[]];
  const turns = rest.filter(({ changed }) => changed);
  const onTime = (keeps: (entry: Entry) => boolean): Step[] =>
    rest.flatMap((entry) => (keeps(entry) ? entry.steps : [wait(entry.durationMs)]));
  const routes = [
    brief(turns.filter((entry) => !isTrial(entry))),
    brief(turns),
    onTime((entry) => entry.changed && !isTrial(entry)),
    onTime(({ changed }) => changed),
    onTime(() => true),
  ].map((steps) => joinWaits([...opening.steps, ...steps]));
  return [...new Map(routes.map((steps) => [formatSteps(steps), steps])).values()];
}
