import type { Gameplay } from '../model/recordings/gameplay.ts';
import type { Step } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import type { Scenario, Studio } from './scenario.ts';
import { confirm, describe, type Found } from './search/confirm.ts';
import { explore } from './search/explore.ts';
import { clickOnTraveller, offersPlay } from './search/moves.ts';
import { routesThrough } from './search/routes.ts';
import { PATIENT_STEERING, wait } from './search/trials.ts';
import { type Sighting, unlessGone, visiting } from './search/visit.ts';

const OPENING_MS = 500;
const MAX_PRODS = 8;
const MAX_VISITS = 4;
/** The search may use this share of the time that is left, so that the audits still get theirs. */
const TIME_SHARE = 0.45;
/** A game with no loop must have answered this many inputs to be taken for turn-based, and not for a menu. */
const TURN_BASED_ANSWERS = 3;

/** Finds the shortest way to repeat a sighting. */
async function follow(studio: Studio, given: Step[], { log, lead }: Sighting): ReturnType<typeof confirm> {
  const routes = routesThrough(log);
  for (const route of routes) {
    // Short of time, only the route that is known to work is worth a try.
    if (studio.remainingMs() < studio.settings.timeoutMs * (1 - TIME_SHARE) && route !== routes.at(-1)) continue;
    const found = await confirm(studio, { given, found: route, lead }).catch(unlessGone);
    if (found) return found;
  }
  return undefined;
}

/** The last resort, for a game that is played by clicking on what moves. */
async function prod(studio: Studio, given: Step[]): ReturnType<typeof confirm> {
  const steps = await visiting(studio, given, async (visit) => {
    await visit.do([wait(2 * OPENING_MS)]);
    for (let order = 0; order < MAX_PRODS; order++) {
      const click = clickOnTraveller(visit.scene, studio.settings.viewport, order);
      if (click) await visit.do([click, wait(OPENING_MS)]);
    }
    return visit.log.flatMap((entry) => entry.steps);
  });
  const found = steps.length > 1 && (await confirm(studio, { given, found: steps }));
  // The clicks showed that it is play. They may also have shot down what there was to time.
  return typeof found === 'object' ? { ...found, start: [...given, ...steps.slice(0, 1)] } : undefined;
}

/** Where the quick trials found no control at the user's start, the patient ones may. */
async function withSlowControl(studio: Studio, found: Found): Promise<Found> {
  for (const only of found.controls.length === 0 && found.state === 'playing' ? PATIENT_STEERING : []) {
    const again = await confirm(studio, { given: found.start, found: [], trusted: true, only });
    if (typeof again === 'object' && again.controls.length > 0) return { ...found, controls: again.controls };
  }
  return found;
}

export const recordGameplay: Scenario<'gameplay'> = async (studio) => {
  const { settings, guided } = studio;
  const given = settings.start ?? settings.mount ?? [];
  const deadlineMs = studio.remainingMs() * (1 - TIME_SHARE);
  const bounds = {
    viewport: settings.viewport,
    // The user's way out leads no further into the game.
    shunned: new Set(settings.unmount ? [formatSteps(settings.unmount)] : []),
    hasTime: () => studio.remainingMs() > deadlineMs,
  };
  const tried = new Set<string>();
  const result = (found: Found): Gameplay => ({
    ...found,
    found: !guided || found.start.length > given.length,
    tried: [...tried],
  });

  const taken = guided && (await confirm(studio, { given, found: [], trusted: true }));
  if (typeof taken === 'object') return result(await withSlowControl(studio, taken));

  let fallback: Found | undefined;
  for (let visits = 0; visits < MAX_VISITS && (visits === 0 || bounds.hasTime()); visits++) {
    const exploration = await visiting(studio, given, async (visit) => {
      await visit.do(guided ? [] : [wait(OPENING_MS)]);
      const explored = await explore(visit, bounds);
      const turnBased = !explored.looped && explored.answers >= TURN_BASED_ANSWERS && !offersPlay(visit.scene);
      if (!explored.sure)
        fallback ??= await describe(visit, { state: turnBased ? 'no-loop' : 'not-reached', start: given });
      return explored;
    });
    for (const name of exploration.tried) tried.add(name);
    for (const sighting of exploration.sure
      ? [exploration.served ?? [], exploration.sure].flat()
      : exploration.likely) {
      const found = await follow(studio, given, sighting);
      if (typeof found === 'object') return result(found);
      if (sighting.lead) bounds.shunned.add(`${sighting.lead.trial.name} ${sighting.lead.control.look}`);
    }
    const wrongTurn = exploration.turns.findLast((name) => name.startsWith('click'));
    if (!exploration.sure && !wrongTurn) break;
    if (!exploration.sure && wrongTurn) bounds.shunned.add(wrongTurn);
  }
  const prodded = fallback?.state === 'not-reached' && (await prod(studio, given));
  if (typeof prodded === 'object') return result(prodded);
  return result(
    fallback ?? (await visiting(studio, given, (visit) => describe(visit, { state: 'not-reached', start: given }))),
  );
};
