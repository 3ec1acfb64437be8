import type { Session } from '../../browser/session.ts';
import type { Step } from '../../model/step.ts';
import { formatSteps } from '../../model/step-text.ts';
import { attempt } from '../attempt.ts';
import type { GatherContext } from '../gatherer.ts';
import { type Choice, findChoices, keyChoice } from './choices.ts';
import { reachOf } from './page-state.ts';

/** A menu, an item in it, and "Are you sure?". */
const MAX_DEPTH = 3;
/** Each try costs a second of game time, on every page that turns out to have no exit. */
const MAX_TRIES = 30;
const MAX_TRIES_IN_MENU = 5;
const RESERVE_MS = 3000;

export interface Goal {
  /** The moves that are worth a try, the likeliest first. `path` revealed them. */
  order(choices: Choice[], path: Choice[]): Choice[];
  /** It may let game time pass. */
  isReached(path: Choice[]): Promise<boolean>;
  /** Steps, as text, that reach the goal and were of no use. */
  rejected?: Set<string>;
}

export interface Exploration {
  path?: Choice[];
  /** Some move would have loaded another document. */
  sawPageLoad: boolean;
}

export const stepsOf = (path: Choice[]): Step[] => path.map(({ step }) => step);

/** Tries what is on the screen, and what each try reveals, as a menu does. The session must be watching, and pinned. */
export async function explore(context: GatherContext, session: Session, goal: Goal): Promise<Exploration> {
  const { documents } = session;
  const look = async () => (await findChoices(session, context.settings.viewport)).choices;
  let triesLeft = MAX_TRIES;
  let sawPageLoad = false;

  /** False when it could not be made, or would have loaded another document. */
  async function make({ step, link }: Choice): Promise<boolean> {
    if (link && (await reachOf(session, link.selector)) !== 'clear') return false;
    if (step.kind === 'key') await session.call('unfocusLink');
    const failure = await attempt(() => session.perform([step]));
    await session.advanceFrames(1);
    const loadsPage = (await session.takeMotion()).endedMs !== undefined || session.documents !== documents;
    sawPageLoad ||= loadsPage;
    return !failure && !loadsPage;
  }

  const isOffered = async ({ key, link, step }: Choice): Promise<boolean> =>
    link
      ? (await reachOf(session, link.selector)) === 'clear'
      : step.kind === 'key' || (await look()).some((choice) => choice.key === key);

  /** An earlier try may have closed the menu that has this move, or opened one over it. */
  async function bringBack(choice: Choice, path: Choice[], previous?: Choice): Promise<boolean> {
    for (const remedy of path.length > 0 ? path : previous ? [previous, keyChoice('Escape')] : []) {
      if (await isOffered(choice)) return true;
      await make(remedy);
    }
    return isOffered(choice);
  }

  async function search(choices: Choice[], path: Choice[], known: Set<string>): Promise<Choice[] | undefined> {
    let previous: Choice | undefined;
    const ordered = [...new Set(goal.order(choices, path))];
    for (const choice of ordered.slice(0, path.length > 0 ? MAX_TRIES_IN_MENU : undefined)) {
      const longer = [...path, choice];
      if (goal.rejected?.has(formatSteps(stepsOf(longer)))) continue;
      if (triesLeft-- <= 0 || session.documents !== documents) return undefined;
      if (context.remainingMs() < RESERVE_MS) {
        triesLeft = 0;
        return void context.gap('The time limit ended the search for mount and unmount steps. Raise --timeout.');
      }
      if (!(await bringBack(choice, path, previous)) || !(await make(choice))) continue;
      previous = choice;
      if (await goal.isReached(longer)) return longer;
      if (longer.length === MAX_DEPTH) continue;
      const revealed = (await look()).filter(({ key }) => !known.has(key));
      const found = await search(revealed, longer, new Set([...known, ...revealed.map(({ key }) => key)]));
      if (found) return found;
    }
    return undefined;
  }

  const first = await look();
  const clear: Choice[] = [];
  for (const choice of first) if (!choice.link || (await isOffered(choice))) clear.push(choice);
  return { path: await search(clear, [], new Set(clear.map(({ key }) => key))), sawPageLoad };
}
