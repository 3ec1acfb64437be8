import { endsInMotion, hasLoop, travellers } from '../../analysis/path.ts';
import { differenceOf } from '../../analysis/pixels.ts';
import { sum } from '../../analysis/statistics.ts';
import { unlike } from '../../analysis/unlike.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Step } from '../../model/step.ts';
import type { Studio } from '../scenario.ts';
import { movesOn, offersPlay, trialsOn } from './moves.ts';
import { hasChanged, type Scene } from './scene.ts';
import { type Trial, wait } from './trials.ts';
import { type Lead, type Visit, visiting } from './visit.ts';

const MAX_RESTARTS = 5;
const RESTART_MS = 600;
/** A blinking prompt changes less of the picture than this. */
const CHANGED_SHARE = 0.02;
const GLANCE_MS = 1200;
const SCREENSHOT = { durationMs: 50, widthPx: 480 };

export type Found = Omit<Gameplay, 'tried' | 'found'>;

/** Steps that are thought to lead to play. */
export interface Route {
  /** The user's own steps, which come first. */
  given: Step[];
  found: Step[];
  /** What answered there during the search. */
  lead?: Lead;
  /** The user says that play begins there. */
  trusted?: boolean;
  /** The one trial to make there, in place of them all. */
  only?: Trial;
}

export async function describe(
  { scene, session, mounts, frameMs }: Visit,
  found: Pick<Found, 'state' | 'start'>,
): Promise<Found> {
  const { title, engines, motion } = scene;
  const entities = sum(motion.populations.map(({ counts }) => Math.max(0, counts.at(-1)?.[1] ?? 0)));
  const beganMs = performance.now();
  return {
    ...found,
    mounts,
    controls: [],
    title,
    engines,
    entities,
    frameMs,
    screenshot: await session.picture(SCREENSHOT.durationMs, SCREENSHOT.widthPx),
    screenshotMs: Math.round(performance.now() - beganMs),
  };
}

/** A held key makes the motion that is easiest to time. */
const rankOf = ({ sure, control }: Pick<Lead, 'sure' | 'control'>): number =>
  (sure ? 2 : 0) + Number(control.kind === 'hold');

const durationOf = (steps: Step[]): number =>
  sum(steps.map((step) => ('durationMs' in step ? (step.durationMs ?? 80) : step.kind === 'move' ? 0 : 80)));

/** Tries every second one of the other controls. */
async function tryOthers(
  studio: Studio,
  visit: Visit,
  first: Trial | undefined,
  parity: number,
  isWanted: () => boolean,
): Promise<Lead[]> {
  const leads: Lead[] = [];
  const trials = trialsOn(visit.opening, studio.settings.viewport, 'thorough').filter(
    ({ input }) => input !== first?.input,
  );
  for (const trial of trials.filter((_, order) => order % 2 === parity)) {
    const lead = isWanted() && (await visit.try(trial, true));
    if (lead) leads.push(lead);
  }
  return leads;
}

/** What a shader alone draws has no tracks. */
async function pictureChanges({ scene, session }: Visit, { screenshot = '' }: Found): Promise<boolean> {
  if (scene.motion.tracks.length > 0 || scene.canvases.length === 0) return false;
  await session.advance(GLANCE_MS / 2);
  return differenceOf(screenshot, await session.picture(SCREENSHOT.durationMs, SCREENSHOT.widthPx)) > CHANGED_SHARE;
}

/** If the game has been lost by now, finds the move that sets it going again. */
async function findRestart(studio: Studio, visit: Visit, glance: Scene): Promise<Step[] | undefined> {
  if (!endsInMotion(glance.motion) || endsInMotion(visit.scene.motion)) return undefined;
  for (const { steps } of movesOn(visit.scene, studio.settings.viewport).slice(0, MAX_RESTARTS)) {
    await visit.do([...steps, wait(RESTART_MS)]);
    if (endsInMotion(visit.scene.motion)) return steps;
  }
  return undefined;
}

/** Whether a route's inputs changed anything: a splash screen gives way to a title by itself. */
async function matters(studio: Studio, { given, found }: Route, reached: Scene, reachedMs: number): Promise<boolean> {
  if (found.every(({ kind }) => kind === 'wait') || offersPlay(reached)) return false;
  return visiting(studio, given, async (visit) => {
    await visit.do([wait(reachedMs - GLANCE_MS - visit.session.nowMs)]);
    await visit.do([wait(GLANCE_MS)]);
    const { scene } = visit;
    return hasChanged(scene, reached, scene.features) || travellers(unlike(reached.motion, [scene.motion])).length > 0;
  });
}

/**
 * Follows a route twice, with input and without. What answers input in the one and does not do the same in the other
 * is a control. `'chance'` means that the lead answered nothing: it moves so by itself.
 */
export async function confirm(studio: Studio, route: Route): Promise<Found | 'chance' | undefined> {
  const { lead, trusted, only } = route;
  const steps = [...route.given, ...route.found];
  const trialOn = (scene: Scene): Trial | undefined =>
    lead?.trial ?? only ?? trialsOn(scene, studio.settings.viewport)[0];
  let failed = false;
  const [played, idle] = await Promise.all([
    visiting(studio, steps, async (visit) => {
      const trial = trialOn(visit.opening);
      const answer = trial && (await visit.try(trial));
      const { motion } = visit.scene;
      failed = !!lead && (!answer || (lead.sure && !answer.sure));
      const looped = hasLoop(motion);
      return {
        trial,
        answer,
        motion,
        looped,
        leads: await tryOthers(studio, visit, trial, 0, () => !failed && !only && looped),
      };
    }),
    visiting(studio, steps, async (visit) => {
      const trial = trialOn(visit.opening);
      await visit.do([wait(GLANCE_MS)]);
      const [glance, glancedMs] = [visit.scene, visit.session.nowMs];
      const found = failed ? undefined : await describe(visit, { state: 'playing', start: steps });
      await visit.do([wait(Math.max(0, durationOf(trial?.steps ?? []) - GLANCE_MS - SCREENSHOT.durationMs))]);
      const motions = [glance.motion, visit.scene.motion];
      return {
        glance,
        glancedMs,
        found,
        motions,
        pictureChanges: !!trusted && !!found && (await pictureChanges(visit, found)),
        leads: await tryOthers(studio, visit, trial, 1, () => !failed && !only && hasLoop(glance.motion)),
        restart: failed ? undefined : await findRestart(studio, visit, glance),
      };
    }),
  ]);
  if (failed || !idle.found) return undefined;

  const { trial, answer } = played;
  const proof = trial && answer && trial.read(unlike(played.motion, idle.motions), answer.beganMs);
  if (lead && (!proof || (lead.sure && !proof.sure))) return 'chance';
  const leads = [...(proof ? [proof] : []), ...played.leads, ...idle.leads].filter(
    (each) => each.sure || each === proof,
  );
  const moves = travellers(idle.glance.motion).length > 0;
  // Short of a control that no menu has, things must travel by themselves, and the route must be why.
  const isPlay = trusted
    ? moves || leads.length > 0 || idle.pictureChanges
    : lead?.sure || (moves && (await matters(studio, route, idle.glance, idle.glancedMs)));
  if (!isPlay) return undefined;

  return {
    ...idle.found,
    restart: idle.restart,
    state: played.looped || hasLoop(idle.glance.motion) ? 'playing' : 'no-loop',

    controls: leads.sort((a, b) => rankOf(b) - rankOf(a)).map(({ control }) => control),
  };
}
