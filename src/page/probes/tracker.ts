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
  seenMs = -Infinity;

  constructor(witness: Witness, placement: Placement) {
    this.#witness = witness;
    this.placement = placement;
  }

  show(picture: Picture, reel: Reel, nowMs: number): void {
    const previous = this.#things;
    const isFirst = this.seenMs === -Infinity;
    const matches = match(previous, picture);
    for (const thing of previous) {
      if (!thing.claimed) this.#retire(thing, reel);
      thing.claimed = false;
    }
    const { items } = picture;
    let leader: Thing | undefined;
    let followers = 0;
    for (let index = 0; index < picture.count; index++) {
      const at = index * STRIDE;
      const x = items[at + X] as number;
      const y = items[at + Y] as number;
      const angle = items[at + ANGLE] as number;
      let thing = matches[index];
      if (thing) {
        const dx = x - thing.x;
        const dy = y - thing.y;
        const turn = angle - thing.angle - TURN * Math.round((angle - thing.angle) / TURN);
        if (Math.abs(dx) + Math.abs(dy) + Math.abs(turn) > STILL) {
          const inStep =
            leader && Math.abs(dx - leader.dx) + Math.abs(dy - leader.dy) < IN_STEP_PX && Math.abs(turn) < STILL;
          if (inStep && !thing.track && leader?.track) {
            leader.track.followers = Math.max(leader.track.followers, ++followers);
          } else {
            this.#move(thing, x, y, turn, items[at + FAINT] === 1, reel, nowMs);
            leader = thing;
            followers = 0;
          }
          thing.dx = dx;
          thing.dy = dy;
          thing.angle += turn;
        }
      } else {
        thing = new Thing();
        thing.firstLook = items[at + LOOK] as number;
        thing.dx = thing.dy = 0;
        thing.angle = angle;
        matches[index] = thing;
        reel.count(thing.firstLook, 1, nowMs, !isFirst);
      }
      const look = items[at + LOOK] as number;
      if (thing.track && look !== thing.look) reel.wore(thing.track, look);
      thing.look = look;
      thing.x = x;
      thing.y = y;
      thing.width = items[at + WIDTH] as number;
      thing.height = items[at + HEIGHT] as number;
    }
    this.#things = matches as Thing[];
    this.seenMs = nowMs;
  }

  /** Ends all tracks on one reel, and carries the things over to the next. */
  handOver(from: Reel, to: Reel): void {
    for (const thing of this.#things) {
      if (thing.track) from.end(thing.track, thing.firstLook, this.seenMs);
      thing.track = undefined;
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

  #move(thing: Thing, x: number, y: number, turn: number, faint: boolean, reel: Reel, nowMs: number): void {
    const { x: left, y: top, scale } = this.placement;
    thing.track ??= reel.begin(thing.firstLook, this.#witness, thing.width * scale, thing.height * scale);
    if (!thing.track) return;
    thing.track.faint ||= faint;
    if (thing.track.timesMs.length === 0) reel.wore(thing.track, thing.look);
    reel.point(thing.track, this.seenMs, left + thing.x * scale, top + thing.y * scale, thing.angle);
    reel.point(thing.track, nowMs, left + x * scale, top + y * scale, thing.angle + turn);
  }

  #retire(thing: Thing, reel: Reel): void {
    if (thing.track) reel.end(thing.track, thing.firstLook, this.seenMs);
    reel.count(thing.firstLook, -1, reel.nowMs(), false);
  }
}
