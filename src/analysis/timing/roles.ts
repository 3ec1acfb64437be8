import { WINDOW } from '../../model/recordings/timed-play.ts';
import { spanOf, TRAVEL_PX, TURN_RADIUS_PX } from '../path.ts';
import { mean, median, stepsOf, sum } from '../statistics.ts';
import type { Behaviour } from './behaviour.ts';
import { AXES, isAxis } from './reading.ts';
import type { Signal } from './signals.ts';

const GAMEPLAY_ROLES = ['player', 'actor', 'readout'] as const;

/** What a signal is to the player, by what it does. A `meter` tells of the display itself, and is never judged. */
export type Role =
  | (typeof GAMEPLAY_ROLES)[number]
  | 'camera'
  | 'on-the-spot'
  | 'particle'
  | 'backdrop'
  | 'text'
  | 'animation'
  | 'sound'
  | 'meter';

export const isGameplay = (role: Role): boolean => (GAMEPLAY_ROLES as readonly Role[]).includes(role);

/** What else is known of the game. */
export interface Cast {
  steeredLooks: string[];
  /** The player's place in the order of drawing. */
  playerLayer: number;
  /** How far the scenery usually scrolls in a cell. */
  scrollPx: Record<'x' | 'y', number>;
  /** Nothing is drawn that could be followed. */
  isAllInShaders: boolean;
}

const OBEDIENT = 0.6;
const PARTICLES = { crowd: 5, swarm: 40, speckPx: 5, sparkPx: 14, ageMs: 1200, perSecond: 20 };
/** Behind the player, scenery is known by its size or by how slowly it drifts, also against the ground. */
export const BACKDROP = { sizePx: 500, pxPerSecond: 40, scrollShare: 0.55 };
/** Only a long, thin thing covers other ground when it turns. */
const BLADE = { sizePx: 96, elongation: 3 };
const FULL_TURN_PX = TURN_RADIUS_PX;
/** What goes by frames is not absent from the reference rate in so many pairs by chance. */
const NEVER_PAIRS = 16;
const METER_WORDS = /\b(fps|frames?|ticks?|ms|hz|dt|delta)\b/i;

/** A score or a clock goes one way, whatever the rate. A meter goes up with the rate and down again. */
function goesOneWay({ readings }: Signal): boolean {
  const signs = readings
    .flatMap(({ curves = [] }) => curves.flatMap(stepsOf))
    .map(Math.sign)
    .filter(Boolean);
  return Math.abs(sum(signs)) >= signs.length / 2;
}

function roleOfGauge(signal: Signal, cast: Cast, behaviour?: Behaviour): Role {
  const { quantity, look } = signal;
  if (quantity === 'number') return METER_WORDS.test(look) || !goesOneWay(signal) ? 'meter' : 'readout';
  if (quantity === 'uniform') return cast.isAllInShaders ? 'actor' : 'animation';
  const isBar = quantity === 'length' && goesOneWay(signal) && (behaviour?.crowd ?? 1) < PARTICLES.crowd;
  return isBar ? 'readout' : quantity === 'sound' ? 'sound' : 'animation';
}

function isParticle({ crowd, sizePx, ageMs }: Behaviour): boolean {
  return (
    crowd >= PARTICLES.crowd &&
    (sizePx <= PARTICLES.speckPx || (sizePx <= PARTICLES.sparkPx && ageMs < PARTICLES.ageMs))
  );
}

function isBackdrop(
  { measure, quantity, readings }: Signal,
  { layer, sizePx, obedienceOn }: Behaviour,
  { playerLayer, scrollPx }: Cast,
): boolean {
  const slowPx = Math.max(
    (BACKDROP.pxPerSecond * WINDOW.cellMs) / 1000,
    BACKDROP.scrollShare * scrollPx[quantity === 'y' ? 'y' : 'x'],
  );
  const isSlow = measure === 'speed' && median(readings.map(({ reference }) => reference)) < slowPx;
  // Scenery scrolls against a held direction. What goes with it is a player, in a look that it did not have at first.
  const isSteered = (): boolean => AXES.some((axis) => [1, -1].every((way) => obedienceOn(axis, way) >= OBEDIENT));
  return layer < playerLayer && (sizePx >= BACKDROP.sizePx || isSlow) && !isSteered();
}

/** Bombs may share their look with many wings that only flap, and what falls with a pile that only settles. */
const travelsWhenTimed = ({ measure, readings }: Signal): boolean =>
  (measure === 'speed' || measure === 'acceleration') &&
  median(readings.map(({ curves = [] }) => (curves.length > 0 ? Math.min(...curves.map(spanOf)) : 0))) >= TRAVEL_PX;

function roleOfSpawns(signal: Signal, cast: Cast, behaviour?: Behaviour): Role {
  const perSecond = mean(signal.readings.map(({ reference }) => reference));
  // What is counted in frames comes at the reference rate too. "144 FPS" is another mesh than "60 FPS".
  if (perSecond === 0 && signal.readings.length >= NEVER_PAIRS) return 'meter';
  // WebGL gives many sprites no name, so that sparks, letters and enemies of one size share a look.
  const isUnnamed = /^(sprite ~|instance$|point$|any )/.test(signal.look);
  if (
    !behaviour ||
    isUnnamed ||
    (behaviour.crowd > PARTICLES.swarm && behaviour.ageMs < PARTICLES.ageMs) ||
    (signal.measure === 'amount' && perSecond > PARTICLES.perSecond)
  )
    return 'particle';
  const axis = behaviour.runOn('x') > behaviour.runOn('y') ? 'x' : 'y';
  const role = roleOf({ ...signal, quantity: axis }, cast, behaviour);
  return role === 'player' ? 'actor' : role;
}

/** Neither names nor opacity count: a see-through enemy is an enemy. */
export function roleOf(signal: Signal, cast: Cast, behaviour?: Behaviour): Role {
  const { quantity, look, id, measure } = signal;
  if (quantity === 'spawn') return roleOfSpawns(signal, cast, behaviour);
  if (!isAxis(quantity) || !behaviour) return roleOfGauge(signal, cast, behaviour);
  const obeys = Math.abs(behaviour.obedienceOn(quantity)) >= OBEDIENT;
  const isSteered = cast.steeredLooks.includes(look) && (!id || obeys);
  const run = behaviour.runOn(quantity);
  if (quantity === 'turn') {
    const isBlade = behaviour.sizePx >= BLADE.sizePx && behaviour.elongation >= BLADE.elongation;
    return run < FULL_TURN_PX ? 'on-the-spot' : isSteered && obeys ? 'player' : isBlade ? 'actor' : 'on-the-spot';
  }
  if (run < TRAVEL_PX && measure !== 'reach' && !travelsWhenTimed(signal)) return 'on-the-spot';
  // The specks of a trail may look as the player does. They are mistaken for each other, which reads as hops.
  if (measure === 'amount' && isParticle(behaviour) && behaviour.sizePx <= PARTICLES.speckPx) return 'particle';
  if (isSteered) return 'player';
  if (behaviour.isFromHook) return obeys ? 'player' : 'actor';
  if (isParticle(behaviour)) return 'particle';
  if (/^text ".*(#|\p{L}{2})/u.test(look)) return 'text';
  return isBackdrop(signal, behaviour, cast) ? 'backdrop' : 'actor';
}
