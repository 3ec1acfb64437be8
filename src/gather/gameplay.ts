import type { Session } from '../browser/session.ts';
import { hasCode, messageOf } from '../model/errors.ts';
import type { FailedStep, Gameplay } from '../model/recordings/gameplay.ts';
import { type Step, selectorOf, waitStep } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import { type Confirmed, confirm, describe } from '../play/confirm.ts';
import { findPlay, type Limits } from '../play/find-play.ts';
import { type Loader, Playthrough } from '../play/playthrough.ts';
import { withPlayedControls } from '../play/recording/controls.ts';
import { joinWaits } from '../play/routes.ts';
import { Budget } from './budget.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { verify } from './recorded/verify.ts';

const OPENING_MS = 500;
/** Of the time that is left, so that the audits still get theirs. */
const TIME_SHARES = { exploring: 0.35, controls: 0.55, makingSure: 0.12 };

const UNSEEN: Gameplay = {
  state: 'not-reached',
  start: [],
  mounts: false,
  found: false,
  controls: [],
  entities: 0,
  title: '',
  engines: [],
  screenshotMs: 0,
  frameMs: 0,
};

/** The page's `mount` hook leads in, unless the user says how. */
const usesHook = async ({ guided, settings }: GatherContext, session: Session): Promise<boolean> =>
  !guided && !settings.mount && !!(await session.call('survey'))[0]?.mountable;

/** Does the user's steps one by one, and tells which cannot be done. */
function findFailedStep(context: GatherContext, given: Step[]): Promise<Gameplay | undefined> {
  return context.open({ watching: true }, async (session) => {
    await context.enter(session);
    for (const [index, step] of given.entries()) {
      try {
        await session.perform([step]);
      } catch (error) {
        if (!hasCode(error, 'step')) throw error;
        const failedStep: FailedStep = { number: index + 1, step, reason: messageOf(error) };
        const description = await describe(await Playthrough.continue(session));
        const start = given.slice(0, index);
        return { ...description, state: 'not-reached', start, mounts: false, found: false, controls: [], failedStep };
      }
    }
    return undefined;
  });
}

async function findGameplay(context: GatherContext, given: Step[]): Promise<Gameplay> {
  const { settings, guided } = context;
  const opening = guided ? given : [...given, waitStep(OPENING_MS)];
  const [exploring, searching] = [
    new Budget(context, TIME_SHARES.exploring),
    new Budget(context, TIME_SHARES.controls),
  ];
  let sparing = new Budget(context, TIME_SHARES.makingSure);
  const limits: Limits = {
    mayExplore: () => exploring.hasTime(),
    maySearch: (spare) => searching.hasTime() && (!spare || sparing.hasTime()),
  };
  let mounts = false;
  const load: Loader = (steps, use, options) =>
    context.open({ ...options, watching: true }, async (session) => {
      await context.enter(session);
      mounts = await usesHook(context, session);
      if (mounts) await session.call('callMount');
      await session.perform([...opening, ...steps]);
      sparing = new Budget(context, TIME_SHARES.makingSure);
      return use(await Playthrough.continue(session, opening));
    });

  function reached({ hasLoop, pictureChanges, showsPlay, untried, ...known }: Confirmed, route: Step[]): Gameplay {
    const state = hasLoop || pictureChanges ? 'playing' : 'no-loop';
    const start = joinWaits([...opening, ...route]);
    const cut = untried > 0 && (searching.hasTime() ? { unreached: untried } : { untried });
    return { ...known, ...cut, state, start, mounts, found: !guided || route.length > 0 };
  }

  // The user's steps are believed if anything then travels or answers.
  const believed = guided && (await confirm(load, [], undefined, limits.maySearch));
  if (typeof believed === 'object') {
    const { hasTraffic, pictureChanges, controls } = believed;
    if (hasTraffic || pictureChanges || controls.some(({ look }) => look) || believed.showsPlay)
      return reached(believed, []);
  }
  // The user's way out leads no further into the game, and the button that mounts it would mount a second.
  const shunned = [settings.unmount ?? [], ...(settings.mount ?? []).filter(selectorOf).map((step) => [step])];
  const found = await findPlay(load, new Set(shunned.map((steps) => formatSteps(steps))), limits);
  if (!Array.isArray(found)) {
    const { route, ...confirmed } = found;
    return reached(confirmed, route);
  }
  const ranOutOfTime = !exploring.hasTime();
  const screens = found.map((screen) => ({ ...screen, steps: joinWaits([...opening, ...screen.steps]) }));
  return {
    ...(await load([], describe)),
    state: 'not-reached',
    start: given,
    mounts,
    found: !guided,
    controls: [],
    screens,
    ranOutOfTime,
  };
}

async function reach(context: GatherContext, given: Step[]): Promise<Gameplay> {
  try {
    return await findGameplay(context, given);
  } catch (error) {
    return (hasCode(error, 'step') && (await findFailedStep(context, given))) || Promise.reject(error);
  }
}

export const recordGameplay: Gatherer<'gameplay'> = async (context) => {
  const { start, mount, recording } = context.settings;
  if (!recording) return reach(context, start ?? mount ?? []);
  const replayed = await verify(context, recording);
  if (replayed.astray) return { ...UNSEEN, replayed };
  const gameplay = await reach(context, start ?? []);
  const controls = gameplay.state === 'not-reached' ? [] : withPlayedControls(gameplay.controls, recording);
  return { ...gameplay, controls, replayed };
};

/** For a gatherer that tries each control, and so is not complete unless all were looked for. */
export async function needEveryControl(context: GatherContext): Promise<Gameplay> {
  const gameplay = await context.need('gameplay');
  if (gameplay.untried) new Budget(context).cut(`${gameplay.untried} inputs that may be controls`);
  return gameplay;
}
