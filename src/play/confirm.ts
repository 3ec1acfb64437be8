import { outlinesOf } from '../analysis/outlines.ts';
import { endsInMotion, hasLoop, travellers } from '../analysis/path.ts';
import { differenceOf } from '../analysis/pixels.ts';
import { sum } from '../analysis/statistics.ts';
import { unlike } from '../analysis/unlike.ts';
import { CallCounter, COUNTING_BLOCKS } from '../browser/coverage.ts';
import { withoutLook } from '../model/controls.ts';
import type { Control, Gameplay } from '../model/recordings/gameplay.ts';
import { type Step, TAP_MS, waitStep } from '../model/step.ts';
import type { Motion } from '../model/track.ts';
import { type Found, findGestures, findKeys, type Search } from './find-controls.ts';
import type { Observation } from './observe.ts';
import { Player } from './player.ts';
import type { Answer, Loader, Playthrough } from './playthrough.ts';
import type { Screen } from './screen-map.ts';
import { featuresOf } from './screens.ts';
import { CALM_MS, type Trial, trialsOn } from './trials.ts';

const GLANCE_MS = 1200;
const MAX_RELOADS = 5;
/** Where a frame takes more real time than this, controls are looked for at half the rate. */
const HEAVY_FRAME_MS = 4;
const HEAVY_RATE_HZ = 30;
const NOTHING_FOUND: Found = { controls: [], effects: [], untried: 0 };
/** A blinking prompt changes less of the picture than this. */
const CHANGED_SHARE = 0.02;
export const SCREENSHOT = { durationMs: 50, widthPx: 480 };

export type Description = Pick<
  Gameplay,
  'title' | 'engines' | 'entities' | 'frameMs' | 'screenshot' | 'screenshotMs' | 'outlines'
>;

/** What the exploration saw at the end of a route. Without one, the route is the user's. */
export interface Sighting {
  screen: Screen;
  answer?: Answer;
  /** The steps that made progress or set things moving there. */
  moves: Step[];
}

export interface Confirmed
  extends Description,
    Pick<Gameplay, 'controls' | 'restart' | 'roundMs' | 'features' | 'hasTraffic'> {
  hasLoop: boolean;
  /** The picture changes, though nothing in it can be followed. */
  pictureChanges: boolean;
  /** An input sets things moving, makes a number run on, or acts on what travels. A menu's inputs only switch things. */
  showsPlay: boolean;
  untried: number;
}

export async function describe({ observation, session, frameMs }: Playthrough): Promise<Description> {
  const { title, engines, motion } = observation;
  const entities = sum(motion.populations.map(({ counts }) => Math.max(0, counts.at(-1)?.[1] ?? 0)));
  const beganMs = performance.now();
  const screenshot = await session.picture(SCREENSHOT.durationMs, SCREENSHOT.widthPx);
  const screenshotMs = Math.round(performance.now() - beganMs);
  const outlines = outlinesOf((await session.call('drawnEntities')).flat(), session.viewport);
  return { title, engines, entities, frameMs, screenshot, screenshotMs, outlines };
}

/** What a shader alone draws has no tracks. */
async function pictureChanges(
  { observation, session }: Playthrough,
  { screenshot = '' }: Description,
): Promise<boolean> {
  if (observation.motion.tracks.length > 0 || observation.canvases.length === 0) return false;
  await session.advance(GLANCE_MS / 2);
  return differenceOf(screenshot, await session.picture(SCREENSHOT.durationMs, SCREENSHOT.widthPx)) > CHANGED_SHARE;
}

const durationOf = ({ steps }: Trial): number =>
  sum(steps.map((step) => ('durationMs' in step ? (step.durationMs ?? 0) : step.kind === 'move' ? 0 : TAP_MS)));

/** Leaves the game alone at the end of a route, for as long as a trial takes. */
async function watchIdle(playthrough: Playthrough, trial: Trial | undefined, isGiven: boolean) {
  const glance = (await playthrough.do([waitStep(GLANCE_MS)])).after;
  const description = await describe(playthrough);
  const rest = await playthrough.do([
    waitStep(Math.max(SCREENSHOT.durationMs, (trial ? durationOf(trial) : 0) - playthrough.nowMs)),
  ]);
  const motions = [glance.motion, rest.after.motion];
  return { glance, description, motions, pictureChanges: isGiven && (await pictureChanges(playthrough, description)) };
}

/** The first trial that steers something. At the user's start any answer will do, since it is no menu. */
async function firstAnswer(
  playthrough: Playthrough,
  trials: Trial[],
): Promise<(Answer & { motion: Motion }) | undefined> {
  for (const [order, trial] of trials.entries()) {
    const answer = await playthrough.try(trial, order > 0);
    if (answer && (answer.sure || order === 0)) return { ...answer, motion: playthrough.observation.motion };
  }
  return undefined;
}

const rankOf = ({ look, kind }: Control): number => (look ? 2 + Number(kind === 'hold') : 0);

/**
 * Follows a route twice, with input and without. What answers input in the one and does not do the same in the other is
 * the main control, and then all the others are looked for. `'chance'` means that the thing moves so by itself.
 */
export async function confirm(
  load: Loader,
  route: Step[],
  sighting: Sighting | undefined,
  hasTime: Search['hasTime'],
): Promise<Confirmed | 'chance' | undefined> {
  const seen = sighting?.answer;
  let isChance = false;
  const trialsFor = ({ opening }: Playthrough): Trial[] =>
    seen ? [seen.trial] : sighting ? [] : [...trialsOn(opening, 'quick'), ...trialsOn(opening, 'patient')];
  async function search(
    playthrough: Playthrough,
    main: Control | undefined,
    shown: Observation[],
    find: (search: Search) => Promise<Found>,
  ) {
    const hasTraffic = shown.some(({ motion }) =>
      travellers(motion).some(({ timesMs }) => (timesMs[0] as number) < CALM_MS),
    );
    const start = [...playthrough.openingSteps, ...route];
    const features = shown.flatMap((observation) => [...featuresOf(observation)]);
    const player = new Player(
      playthrough,
      { start, controls: main ? [main] : [], hasTraffic, features },
      main || hasTraffic ? MAX_RELOADS : 0,
    );
    const pace = playthrough.frameMs > HEAVY_FRAME_MS ? HEAVY_RATE_HZ / 60 : 1;
    if (pace < 1) await playthrough.session.call('setRate', HEAVY_RATE_HZ, 1);
    const found = (await player.resume())
      ? await find({ playthrough, player, main, hasTraffic, hasTime: (spare) => !isChance && hasTime(spare) })
      : NOTHING_FOUND;
    // A game that counts frames would have ended sooner at the full rate.
    const endsMs = player.stretches.filter(({ state }) => state !== 'playing').map(({ fromMs }) => pace * fromMs);
    return { player, endsMs, ...found };
  }

  async function withoutKeys(playthrough: Playthrough, answer: Awaited<ReturnType<typeof firstAnswer>>) {
    const [first] = trialsFor(playthrough);
    const watched = await watchIdle(playthrough, first, !sighting);
    const proof =
      answer && answer.trial.name === first?.name
        ? answer.trial.read(unlike(answer.motion, watched.motions), answer.beganMs)
        : answer;
    // A hop is told from a menu's by the traffic around it, which is the same without input and so no part of the proof.
    isChance = !!seen?.sure && !proof?.sure && proof?.control.look !== seen.control.look;
    if (isChance) return undefined;
    const shown = [playthrough.opening, watched.glance];
    const gestures = await search(playthrough, proof?.control, shown, (each) =>
      findGestures(each, sighting?.moves ?? []),
    );
    return { ...watched, answer, main: proof?.control, gestures };
  }

  // The first load never waits for the second: there may be room for only one at a time.
  let second: ReturnType<typeof withoutKeys> | undefined;
  const keys = await load(
    route,
    async (playthrough) => {
      const { opening } = playthrough;
      const answer = await firstAnswer(playthrough, trialsFor(playthrough));
      if (playthrough.log.length === 0) await playthrough.do([waitStep(CALM_MS)]);
      const hasArrived = seen?.sure
        ? answer?.sure
        : [opening, playthrough.observation].some((each) => sighting?.screen.likeness(each) ?? 1);
      if (!hasArrived) return undefined;
      second = load(route, (other) => withoutKeys(other, answer));
      second.catch(() => {});
      const shown = playthrough.log
        .slice(0, 1)
        .flatMap(({ before, after }) => (endsInMotion(after.motion) || !answer ? [before, after] : [before]));
      const counter = new CallCounter(playthrough.session);
      return search(playthrough, answer?.control, shown, (each) => findKeys(each, counter));
    },
    COUNTING_BLOCKS,
  );
  const idle = await second;
  if (!keys || !idle) return isChance ? 'chance' : undefined;

  const { main, answer, gestures } = idle;
  const hasTraffic = travellers(idle.glance.motion).length > 0;
  const searches = [keys, gestures];
  const found = searches.flatMap(({ controls }) => controls);
  const isListed = main?.kind === 'hold' && found.some(({ kind, look }) => kind === 'hold' && look === main.look);
  // What a tap only seemed to move is no better a guide than keys that were seen to act.
  const isFaint = main?.kind === 'tap' && !answer?.sure && found.some(({ kind }) => kind === 'hold');
  const controls = (main && !isListed ? (isFaint ? [...found, withoutLook(main)] : [main, ...found]) : found).sort(
    (a, b) => rankOf(b) - rankOf(a),
  );
  const traffic = [...travellers(idle.glance.motion).map(({ look }) => look), ...(sighting?.screen.traffic ?? [])];
  const drags = found.some((control) => control.kind === 'gesture' && control.steps[0]?.kind === 'drag');
  const isOfPlay = (effect: string): boolean =>
    /^(glide|number)/.test(effect) ||
    (drags && effect.startsWith('swerve')) ||
    traffic.some((look) => effect.startsWith(`swerve ${look} `) || effect === `gone ${look}`);
  const players = searches.map(({ player }) => player);
  const endsMs = searches.flatMap((each) => each.endsMs);
  return {
    ...idle.description,
    controls,
    hasTraffic,
    hasLoop: hasLoop(idle.glance.motion) || (!!answer && hasLoop(answer.motion)),
    pictureChanges: idle.pictureChanges,
    features: [...new Set(players.flatMap(({ signs }) => [...signs.features]))],
    restart: players.find(({ restart }) => restart)?.restart,
    ...(endsMs.length > 0 && { roundMs: Math.round(Math.min(...endsMs)) }),
    showsPlay: searches.some(({ effects }) => effects.some(isOfPlay)),
    untried: sum(searches.map(({ untried }) => untried)),
  };
}
