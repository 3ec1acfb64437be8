import { groupBy } from '../analysis/group-by.ts';
import { endsInMotion, travellers } from '../analysis/path.ts';
import { isClick, withoutLook } from '../model/controls.ts';
import { hasCode } from '../model/errors.ts';
import type { ReachedScreen } from '../model/recordings/gameplay.ts';
import type { Step } from '../model/step.ts';
import { type Confirmed, confirm, SCREENSHOT, type Sighting } from './confirm.ts';
import { answerName, type Bounds, Explorer, GAME_PROGRESS, trialName } from './explore.ts';
import type { Entry, Loader } from './playthrough.ts';
import { type Arrivals, routesThrough, watchUntouched } from './routes.ts';
import type { Screen } from './screen-map.ts';
import { findServe, serving } from './serve.ts';

const MAX_EXPLORATIONS = 4;
/** Of the screens that may be play, this many of the likeliest are looked into. */
const MAX_SIGHTINGS = 3;
const MAX_PICTURES = 8;
/** A route that is shorter than this is not worth shortening. */
const BRIEF_MS = 3000;

export interface Limits {
  /** The exploration may go on. */
  mayExplore(): boolean;
  /** The search for controls may, or with `spare` the part of it that only makes sure. */
  maySearch(spare?: boolean): boolean;
}

/** A screen that may be play. */
interface Prospect extends Sighting {
  /** What led there. */
  log: Entry[];
  /** What sets a waiting game going. */
  serve?: Step[];
  /** The exploration has shown that it is no menu. */
  isCertain: boolean;
}

function prospectOf(screen: Screen, { playthrough: { log }, map, turns }: Explorer): Prospect & { weight: number } {
  const progress = screen.progress();
  const stirring = screen.moves.map(({ entry }) => entry).filter((entry) => screen.isStirredBy(entry));
  const moves = [...new Set([...progress, ...stirring])].sort((a, b) => a.fromMs - b.fromMs);
  const leadsOn = [...screen.exits.values()].some(
    (next) => next.arrival > screen.arrival && !next.exits.size === !screen.exits.size,
  );
  // A ship that keeps up with the pointer is like a menu's cursor, but no menu is played again.
  const isRound = !!screen.hint && screen.hasTraffic && screen.isReplayed && !screen.invites;
  const isCertain = progress.length >= GAME_PROGRESS || isRound;
  const signs = [
    isCertain,
    isCertain,
    !!screen.hint,
    stirring.length >= 2,
    screen.hasTraffic,
    screen.wasLost,
    !leadsOn,
    screen !== map.screens[0],
  ];
  // A game may begin with little change to its title screen, and by more than one button.
  const starts = screen.moves.filter(({ action, entry }) => action.invited && turns.has(entry));
  const begun = [...groupBy(starts, ({ action }) => action.name).values()].at(-1)?.[0].entry;
  return {
    screen,
    answer: screen.hint?.answer,
    moves: moves
      .filter((entry) => entry !== begun)
      .flatMap(({ steps }) => steps.filter(({ kind }) => kind !== 'wait'))
      .slice(0, 8),
    log: log.slice(0, begun ? log.indexOf(begun) + 1 : screen.arrival),
    isCertain,
    weight: signs.filter(Boolean).length + Math.min(1, screen.tried.size / 20) + Math.min(1, moves.length / 20),
  };
}

async function prospectsOf(explorer: Explorer): Promise<Prospect[]> {
  const { steered, playthrough, map, turns } = explorer;
  const unsteered = map.screens
    .filter(({ moves, hint, wasLost }) => moves.length > 1 || hint || wasLost)
    .map((screen) => prospectOf(screen, explorer))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_SIGHTINGS);
  if (!steered) return unsteered;
  const { answer, entry } = steered;
  const log = playthrough.log.slice(0, playthrough.log.indexOf(entry));
  // The first tap may have been the one that started the game.
  const hasBegun = turns.has(entry) || (!endsInMotion(entry.before.motion) && endsInMotion(entry.after.motion));
  const serve =
    answer.trial.tap && hasBegun ? serving([answer.trial.tap]) : await findServe(playthrough, answer.control);
  const prospect = { screen: map.find(entry.after) as Screen, answer, moves: [], log, serve, isCertain: true };
  return [prospect, ...(explorer.isDoubtful ? unsteered.filter(({ moves }) => moves.length > 0).slice(0, 1) : [])];
}

/** The click that serves a ball is needed for the next ball too. */
function withServe(confirmed: Confirmed, [step]: Step[] = []): Confirmed {
  const { controls } = confirmed;
  if (step?.kind !== 'click' || controls.some(isClick) || controls[0]?.kind !== 'pointer') return confirmed;
  return { ...confirmed, controls: [...controls, withoutLook({ kind: 'tap', step })] };
}

/** A move on a board may act only once, and so never be proven a control. Enough of them in a row made progress. */
function withMoves(confirmed: Confirmed, { isCertain, answer, moves }: Prospect): Confirmed {
  if (confirmed.controls.length > 0 || !isCertain || answer || moves.length === 0) return confirmed;
  return { ...confirmed, controls: [withoutLook({ kind: 'gesture', steps: moves })] };
}

/** A shortened route may not bring up the button that it ends with. That is no fault of the user's steps, which have worked. */
function unlessAstray(error: unknown): undefined {
  if (!hasCode(error, 'step')) throw error;
}

async function follow(load: Loader, prospect: Prospect, routes: Step[][], { mayExplore, maySearch }: Limits) {
  const { serve } = prospect;
  for (const route of routes) {
    // Short of time, only the route that is known to work is worth a try.
    if (!mayExplore() && route !== routes[0] && route !== routes.at(-1)) continue;
    for (const start of serve ? [[...route, ...serve], route] : [route]) {
      const confirmed = maySearch() ? await confirm(load, start, prospect, maySearch).catch(unlessAstray) : undefined;
      if (confirmed === 'chance') return confirmed;
      if (!confirmed) continue;
      const completed = withMoves(withServe(confirmed, serve), prospect);
      const isPlay = (prospect.isCertain && completed.controls.length > 0) || confirmed.showsPlay;
      // A ball in flight can hide what steers, and is wanted all the same. Where things move without it, it ended a pause.
      const isServed = serve && !prospect.answer?.trial.tap && !confirmed.hasTraffic;
      return isPlay ? { ...completed, route: isServed ? [...route, ...serve] : start } : undefined;
    }
  }
  return undefined;
}

/** Goes through the first exploration again, for a picture of each screen. */
function photograph(load: Loader, explorer: Explorer, arrivals: Arrivals): Promise<ReachedScreen[]> {
  const { playthrough, map } = explorer;
  const visited = map.screens.filter(({ tried }) => tried.size > 0);
  const screens = (visited.length > 0 ? visited : map.screens).slice(0, MAX_PICTURES);
  return load([], async (again) => {
    const reached: ReachedScreen[] = [];
    for (const { arrival, tried } of screens) {
      const log = playthrough.log.slice(0, arrival);
      for (const { steps } of log.slice(again.log.length)) await again.do(steps);
      const picture = await again.session.picture(SCREENSHOT.durationMs, SCREENSHOT.widthPx);
      reached.push({ steps: routesThrough(log, explorer, arrivals)[0] ?? [], tried: [...tried.keys()], picture });
    }
    return reached;
  });
}

/** Explores until it finds play and a short way there, or else returns the screens that it came to. */
export async function findPlay(
  load: Loader,
  shunned: Set<string>,
  limits: Limits,
): Promise<(Confirmed & { route: Step[] }) | ReachedScreen[]> {
  const bounds: Bounds = { shunned, hasTime: limits.mayExplore };
  let first: { explorer: Explorer; arrivals: Arrivals } | undefined;
  for (let count = 0; count < MAX_EXPLORATIONS && (count === 0 || limits.mayExplore()); count++) {
    const { explorer, prospects } = await load([], async (playthrough) => {
      const explorer = new Explorer(playthrough, bounds);
      await explorer.explore();
      return { explorer, prospects: await prospectsOf(explorer) };
    });
    const entries = Math.max(0, ...prospects.map(({ log }) => log.length));
    const lastArrival = explorer.map.screens.findLast(({ arrival }) => arrival <= entries)?.arrival ?? 0;
    const untilMs = explorer.playthrough.log[lastArrival - 1]?.toMs ?? 0;
    const arrivals = untilMs > BRIEF_MS ? await watchUntouched(load, explorer, untilMs) : new Map();
    first ??= { explorer, arrivals };
    for (const prospect of prospects) {
      const found = await follow(load, prospect, routesThrough(prospect.log, explorer, arrivals), limits);
      if (typeof found === 'object') return found;
      if (prospect.answer) shunned.add(answerName(prospect.answer));
    }
    // A way that led to a dead end is left out the next time.
    const wrongTurn = explorer.map.screens
      .flatMap(({ exits }) => [...exits].filter(([, next]) => next.exits.size === 0))
      .at(-1);
    // A round that begins at once and ends for good leaves time for few trials, so the next load begins with another.
    const { log } = explorer.playthrough;
    const hasEnded =
      log.some(({ after }) => travellers(after.motion).length > 0) &&
      !endsInMotion(explorer.playthrough.observation.motion);
    const firstTrial = hasEnded ? log.find(({ trial }) => trial)?.trial : undefined;
    if (!explorer.steered && !wrongTurn && !firstTrial) break;
    if (!explorer.steered && wrongTurn) shunned.add(wrongTurn[0]);
    else if (!explorer.steered && firstTrial) shunned.add(trialName(firstTrial.name));
  }
  return first ? photograph(load, first.explorer, first.arrivals) : [];
}
