import { groupBy } from '../../analysis/group-by.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import type { Quantity } from '../../analysis/timing/reading.ts';
import type { Role } from '../../analysis/timing/roles.ts';
import type { ActionPair, RateComparison } from '../../model/recordings/timed-play.ts';
import { identityOf } from './blame.ts';

const PARTS: Partial<Record<Quantity, string>> = {
  turn: 'the turning of',
  length: 'the length of',
  size: 'the size of',
  opacity: 'the fading of',
  frame: 'the animation of',
  number: 'the number in',
  uniform: 'the shader’s',
  spawn: 'the spawning of',
  sound: 'the playing of',
};

/** Why something with each role is no gameplay. */
export const COSMETIC_SIGNS: Partial<Record<Role, string>> = {
  camera: 'it is the camera, easing after a player who keeps time',
  'on-the-spot': 'it stays on the spot',
  particle: 'it is one of many particles',
  backdrop: 'it is scenery behind the player',
  text: 'it is text that drifts',
  animation: 'it changes only how something looks',
  sound: 'it is only heard',
};

/** A shot answers a control as the player does, but it appears with most uses of one. */
function isFired(look: string, { pairs: { actions } }: RateComparison): boolean {
  const makes = ({ samples }: ActionPair): boolean =>
    samples.every(({ events }) => events.some((event) => event.kind === 'spawn' && event.look === look));
  return [...groupBy(actions, ({ action }) => action).values()].some(
    (own) => own.filter(makes).length > own.length / 2,
  );
}

/** What a signal is, in the game's own words where they are known: "the spawning of enemies[0].x". */
export function nameOf({ look, quantity, role }: Assessed, comparison: RateComparison): string {
  const known = identityOf(comparison, look)?.name;
  const name = role === 'player' && !isFired(look, comparison) ? `the player (${known ?? look})` : (known ?? look);
  // A variable that is shown or turned is the quantity itself.
  return [!(known && (role === 'readout' || quantity === 'turn')) && PARTS[quantity], name].filter(Boolean).join(' ');
}

/** A name from the game's code keeps its case. */
export const asSentence = (text: string): string => text.replace(/^the /, 'The ');
