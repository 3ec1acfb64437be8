import { hasLoop, travellers } from '../analysis/path.ts';
import type { Session } from '../browser/session.ts';
import type { Control, Gameplay } from '../model/recordings/gameplay.ts';
import type { Step } from '../model/step.ts';
import type { Scenario, Studio } from './scenario.ts';
import { type Exploration, explore, type Sighting } from './search/explore.ts';
import { trialsOn } from './search/moves.ts';
import { routesThrough } from './search/routes.ts';
import { wait } from './search/trials.ts';
import { type Lead, unlessGone, Visit } from './search/visit.ts';

const OPENING_MS = 500;
const GLANCE_MS = 1000;
const MAX_VISITS = 3;
/** The search may use this share of the time that is left, so that the audits still get theirs. */
const TIME_SHARE = 0.4;
/** A game with no loop must have answered this many inputs to be taken for turn-based, and not for a menu. */
const TURN_BASED_ANSWERS = 3;
const SCREENSHOT = { durationMs: 100, widthPx: 480 };

type Found = Omit<Gameplay, 'tried' | 'found'>;

/** Loads the game, enters it in the user's way if there is one, and does the steps. */
function visiting<T>(studio: Studio, steps: Step[], use: (visit: Visit, mounts: boolean) => Promise<T>): Promise<T> {
  const { settings, guided } = studio;
  return studio.open({ watching: true }, async (session: Session) => {
    await studio.enter(session);
    const mounts = !guided && !settings.mount && !!(await session.call('survey'))[0]?.mountable;
    if (mounts) await session.call('callMount');
    await session.perform(steps);
    return use(await Visit.begin(session, settings.viewport), mounts);
  });
}

async function describe(visit: Visit, found: Pick<Found, 'state' | 'start' | 'mounts' | 'controls'>): Promise<Found> {
  const { title, engines, motion } = visit.scene;
  const entities = motion.populations.reduce((total, { counts }) => total + (counts.at(-1)?.[1] ?? 0), 0);
  return {
    ...found,
    title,
    engines,
    entities,
    screenshot: await visit.session.picture(SCREENSHOT.durationMs, SCREENSHOT.widthPx),
  };
}

/** Replays a route. If it leads to play, finds the rest of the controls there. */
function confirm(studio: Studio, start: Step[], lead: Lead | undefined): Promise<Found | undefined> {
  return visiting(studio, start, async (visit, mounts) => {
    const first = lead ? await visit.try(lead.trial) : void (await visit.do([wait(GLANCE_MS)]));
    const { motion } = visit.scene;
    if (lead ? !first || (lead.sure && !first.sure) : travellers(motion).length === 0) return undefined;
    const state = hasLoop(motion) ? 'playing' : 'no-loop';
    const found = await describe(visit, { state, start, mounts, controls: [] });
    const leads = first ? [first] : [];
    for (const trial of state === 'playing' ? trialsOn(visit.scene, studio.settings.viewport, true) : []) {
      if (trial.name === lead?.trial.name || leads.filter(({ control }) => control.kind === 'tap').length >= 2)
        continue;
      const more = await visit.try(trial);
      if (more) leads.push(more);
    }
    const controls: Control[] = leads.sort((a, b) => Number(b.sure) - Number(a.sure)).map(({ control }) => control);
    return { ...found, controls };
  });
}

async function follow(studio: Studio, given: Step[], { log, lead }: Sighting): Promise<Found | undefined> {
  for (const route of routesThrough(log)) {
    const found = await confirm(studio, [...given, ...route], lead).catch(unlessGone);
    if (found) return found;
  }
  return undefined;
}

export const recordGameplay: Scenario<'gameplay'> = async (studio) => {
  const { settings, guided } = studio;
  const given = settings.start ?? settings.mount ?? [];
  const deadlineMs = studio.remainingMs() * (1 - TIME_SHARE);
  const bounds = {
    viewport: settings.viewport,
    shunned: new Set<string>(),
    hasTime: () => studio.remainingMs() > deadlineMs,
  };
  const tried = new Set<string>();
  const result = (found: Found): Gameplay => ({
    ...found,
    found: !guided || found.start.length > given.length,
    tried: [...tried],
  });

  // The user's word that play begins here is taken if anything is seen to move, by itself or by the arrow keys.
  const taken = guided && (await confirm(studio, given, undefined));
  if (taken && taken.state === 'playing') return result(taken);

  const visits: (Exploration & { last: Found })[] = [];
  do {
    const exploration = await visiting(studio, given, async (visit, mounts) => {
      await visit.do(guided ? [] : [wait(OPENING_MS)]);
      const explored = await explore(visit, bounds);
      const turnBased = !explored.looped && explored.answers >= TURN_BASED_ANSWERS;
      const last = {
        state: turnBased ? 'no-loop' : 'not-reached',
        start: given,
        mounts,
        controls: [],
      } satisfies Partial<Found>;
      return { ...explored, last: await describe(visit, last) };
    });
    for (const name of exploration.tried) tried.add(name);
    const found = exploration.sure && (await follow(studio, given, exploration.sure));
    if (found) return result(found);
    visits.push(exploration);
    const wrongTurn = exploration.turns.findLast((name) => name.startsWith('click'));
    if (!wrongTurn || exploration.likely) break;
    bounds.shunned.add(wrongTurn);
  } while (visits.length < MAX_VISITS && bounds.hasTime());

  const likely = visits.at(-1)?.likely;
  return result((likely && (await follow(studio, given, likely))) ?? (visits[0] as { last: Found }).last);
};
