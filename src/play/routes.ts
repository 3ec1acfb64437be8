import { endsInMotion } from '../analysis/path.ts';
import { type Step, waitStep } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import { SETTLE_MS } from './actions.ts';
import type { Explorer } from './explore.ts';
import type { Entry, Loader } from './playthrough.ts';
import type { Screen } from './screen-map.ts';
import { changedBetween } from './screens.ts';

/** Countdowns and opening cards are seldom longer. */
const COUNTDOWN_MS = 6500;
const LONGEST_SPLASH_MS = 24_000;

/** When each screen comes up with no input at all. */
export type Arrivals = Map<Screen, number>;

export function joinWaits(steps: Step[]): Step[] {
  const joined: Step[] = [];
  for (const step of steps) {
    const last = joined.at(-1);
    if (step.kind !== 'wait') joined.push(step);
    else if (last?.kind === 'wait') joined[joined.length - 1] = waitStep(last.durationMs + Math.round(step.durationMs));
    else if (step.durationMs >= 1) joined.push(waitStep(Math.round(step.durationMs)));
  }
  return joined;
}

const hasInput = ({ steps }: Entry): boolean => steps.some(({ kind }) => kind !== 'wait');
/** Two menus can be too alike to be told apart. */
const altersStillPicture = (entry: Entry): boolean =>
  hasInput(entry) &&
  !endsInMotion(entry.before.motion) &&
  !endsInMotion(entry.after.motion) &&
  changedBetween(entry.before, entry.after).length > 0;
/** Of a trial, only a tap can have been what led on. */
const inputOf = ({ steps, trial }: Entry): Step[] =>
  trial ? (trial.tap ? [trial.tap, waitStep(SETTLE_MS)] : []) : steps;

/** A screen that changes by itself makes whatever was being tried look like the cause, so the game is also left alone. */
export function watchUntouched(load: Loader, { map }: Explorer, untilMs: number): Promise<Arrivals> {
  return load([], async (playthrough) => {
    const arrivals: Arrivals = new Map();
    while (playthrough.nowMs < Math.min(untilMs, LONGEST_SPLASH_MS)) {
      const screen = map.find((await playthrough.do([waitStep(SETTLE_MS)])).after);
      if (screen && !arrivals.has(screen)) arrivals.set(screen, playthrough.nowMs);
    }
    return arrivals;
  });
}

/** Leaves out each excursion that came back to the screen that it set out from. */
function withoutDetours(turns: Entry[], { map }: Explorer): Entry[] {
  const kept: Entry[] = [];
  for (const entry of turns) {
    const [from, to] = [map.find(entry.before), map.find(entry.after)];
    const left = kept.findIndex(({ before, after }) => map.find(before) === to && map.find(after) !== to);
    if (from !== to && left >= 0) kept.length = left;
    else kept.push(entry);
  }
  return kept;
}

/** Ways to repeat the first entries of an exploration, from the shortest that might work to the entries themselves, which do. */
export function routesThrough(log: Entry[], explorer: Explorer, arrivals: Arrivals): Step[][] {
  const { map, turns } = explorer;
  const arrivalOf = ({ after }: Entry): number | undefined => arrivals.get(map.find(after) as Screen);
  const changesScreen = ({ before, after }: Entry): boolean => map.find(before) !== map.find(after);
  // The first entries to each screen that comes by itself can give way to a wait.
  const unaided = log.findLastIndex((entry, order) => arrivalOf(entry) && map.find(entry.after)?.arrival === order + 1);
  const splash = waitStep(unaided < 0 ? 0 : (arrivalOf(log[unaided] as Entry) as number) + SETTLE_MS);
  const rest = log.slice(unaided + 1);
  const turning = rest.filter((entry) => turns.has(entry) && hasInput(entry));
  const direct = withoutDetours(turning, explorer);
  const wasInvited = (entry: Entry): boolean =>
    !!map.find(entry.before)?.moves.some((move) => move.entry === entry && move.action.invited);
  const leading = direct.filter(
    (entry) => !entry.trial && (changesScreen(entry) || wasInvited(entry) || entry === direct.at(-1)),
  );
  const likeliest = leading.length > 0 ? leading : direct;
  const endMs = log.at(-1)?.toMs ?? 0;
  const paced = (entries: Entry[]): Step[] =>
    entries.flatMap((entry, order) => {
      const pauseMs = (entries[order + 1]?.fromMs ?? endMs) - (entry.trial ? entry.fromMs : entry.toMs);
      return [...inputOf(entry), waitStep(Math.min(pauseMs, COUNTDOWN_MS))];
    });
  // The trial that got an answer in the end got none right after the last input.
  const cameLate = rest.some(
    ({ trial, fromMs }) =>
      trial && trial.name === explorer.steered?.answer.trial.name && fromMs >= (likeliest.at(-1)?.toMs ?? Infinity),
  );
  const onTime = (keeps: (entry: Entry) => boolean): Step[] =>
    log.flatMap((entry) => (keeps(entry) ? entry.steps : [waitStep(entry.toMs - entry.fromMs)]));
  const routes = [
    ...(cameLate ? [] : [[splash, ...likeliest.flatMap(inputOf)]]),
    [splash, ...paced(likeliest)],
    [splash, ...paced(direct)],
    [splash, ...paced(rest.filter((entry) => direct.includes(entry) || altersStillPicture(entry)))],
    onTime((entry) => turns.has(entry)),
    onTime(() => true),
  ].map(joinWaits);
  return [...new Map(routes.map((steps) => [formatSteps(steps), steps])).values()];
}
