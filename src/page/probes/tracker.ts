import type { Sight } from '../../model/calls/scene.ts';
import type { Witness } from '../../model/track.ts';
import { lookName } from './looks.ts';
import { match, Thing } from './matcher.ts';
import { ANGLE, FAINT, HEIGHT, LOOK, type Picture, STRIDE, WIDTH, X, Y } from './picture.ts';
import type { Reel } from './reel.ts';
import type { Surface } from './stage.ts';

/** From a surface's pixels to the viewport's. */
export interface Placement {
  x: number;
  y: number;
  scale: number;
}

const TURN = 2 * Math.PI;
const STILL = 1e-3;
const IN_STEP_PX = 0.02;

/** Follows the things of one sequence of pictures and writes their moves to the reel. */
export class Tracker {
  readonly #witness: Witness;
  placement: Placement;
  #things: Thing[] = [];
  /** The list before the last, which the next picture's is written over. */
  #spare: (Thing | undefined)[] = [];
  seenMs = -Infinity;

  constructor(witness: Witness, placement: Placement) {
    this.#witness = witness;
    this.placement = placement;
  }

  show(picture: Picture, reel: Reel, nowMs: number): void {
    const previous = this.#things;
    const matches = this.#spare;
    match(previous, picture, matches);
    for (let index = 0; index < previous.length; index++) {
      const thing = previous[index] as Thing;
      if (!thing.claimed) this.#retire(thing, reel);
      thing.claimed = false;
    }
    this.#follow(picture, matches, reel, nowMs);
    picture.keys?.forEach((key, index) => {
      (matches[index] as Thing).key = key;
    });
    this.#spare = previous;
    this.#things = matches as Thing[];
    this.seenMs = nowMs;
  }

  /** Ends all tracks on one reel, and carries the things over to the next. */
  handOver(from: Reel, to: Reel): void {
    for (const thing of this.#things) {
      if (thing.trail) from.end(thing.trail, thing.firstLook, this.seenMs);
      thing.trail = undefined;
      to.count(thing.firstLook, 1, to.startMs, false);
    }
  }

  sights(writing: Surface['writing']): Sight[] {
    const { x, y, scale } = this.placement;
    const shown = new Set(this.#things.map(({ look }) => look));
    const written = [...writing].flatMap(([look, box]) => (shown.has(look) ? [] : [{ ...box, look }]));
    return [...this.#things, ...written].map((thing) => ({
      label: lookName(thing.look),
      x: x + thing.x * scale,
      y: y + thing.y * scale,
      width: thing.width * scale,
      height: thing.height * scale,
    }));
  }

  #follow({ items, count }: Picture, matches: (Thing | undefined)[], reel: Reel, nowMs: number): void {
    let leader: Thing | undefined;
    let followers = 0;
    /** The reel has all the things of this look that it wants. */
    let refused = -1;
    for (let index = 0; index < count; index++) {
      const at = index * STRIDE;
      const thing = matches[index] ?? this.#admit(items, index, matches, reel, nowMs);
      const look = (items[at + LOOK] as number) | 0;
      const x = items[at + X] as number;
      const y = items[at + Y] as number;
      const dx = x - thing.x;
      const dy = y - thing.y;
      let turn = (items[at + ANGLE] as number) - thing.angle;
      if (turn !== 0) turn -= TURN * Math.round(turn / TURN);
      if (Math.abs(dx) + Math.abs(dy) + Math.abs(turn) > STILL) {
        const trail = !thing.trail && leader?.trail;
        if (
          trail &&
          leader &&
          Math.abs(dx - leader.dx) + Math.abs(dy - leader.dy) < IN_STEP_PX &&
          Math.abs(turn) < STILL
        ) {
          trail.track.followers = Math.max(trail.track.followers, ++followers);
        } else {
          if (thing.trail || thing.firstLook !== refused) {
            this.#write(thing, items, at, turn, reel, nowMs);
            if (!thing.trail) refused = thing.firstLook;
          }
          leader = thing;
          followers = 0;
        }
        thing.dx = dx;
        thing.dy = dy;
        thing.angle += turn;
      }
      if (look !== thing.look && thing.trail) reel.wore(thing.trail.track, look);
      thing.look = look;
      thing.x = x;
      thing.y = y;
      thing.width = items[at + WIDTH] as number;
      thing.height = items[at + HEIGHT] as number;
    }
  }

  #admit(items: Float32Array, index: number, matches: (Thing | undefined)[], reel: Reel, nowMs: number): Thing {
    const at = index * STRIDE;
    const thing = new Thing();
    thing.firstLook = (items[at + LOOK] as number) | 0;
    thing.x = items[at + X] as number;
    thing.y = items[at + Y] as number;
    thing.angle = items[at + ANGLE] as number;
    thing.dx = thing.dy = 0;
    matches[index] = thing;
    reel.count(thing.firstLook, 1, nowMs, this.seenMs > -Infinity);
    return thing;
  }

  #write(thing: Thing, items: Float32Array, at: number, turn: number, reel: Reel, nowMs: number): void {
    const { x: left, y: top, scale } = this.placement;
    thing.trail ??= reel.begin(thing.firstLook, this.#witness, thing.width * scale, thing.height * scale);
    const { trail } = thing;
    if (!trail) return;
    trail.track.faint ||= items[at + FAINT] === 1;
    if (trail.track.steps.length === 0) reel.wore(trail.track, thing.look);
    reel.point(trail, this.seenMs, left + thing.x * scale, top + thing.y * scale, thing.angle);
    const x = items[at + X] as number;
    const y = items[at + Y] as number;
    reel.point(trail, nowMs, left + x * scale, top + y * scale, thing.angle + turn);
  }

  #retire(thing: Thing, reel: Reel): void {
    if (thing.trail) reel.end(thing.trail, thing.firstLook, this.seenMs);
    reel.count(thing.firstLook, -1, reel.nowMs(), false);
  }
}
