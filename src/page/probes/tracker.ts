import type { DrawnEntity, Sight } from '../../model/calls/scene.ts';
import { isBoxInView } from '../../model/in-view.ts';
import type { ProbeKind } from '../../model/track.ts';
import type { GaugeRecorder } from './gauges.ts';
import { lookName } from './looks.ts';
import { match, NEW, origins } from './matcher.ts';
import { ANGLE, DX, DY, FRAME, HEIGHT, LOOK, OPACITY, OPAQUE, Picture, STRIDE, WIDTH, X, Y } from './picture.ts';
import type { Reel, Trail } from './reel.ts';
import type { Surface } from './surface.ts';

const TURN = 2 * Math.PI;
const STILL = 1e-3;
const IN_STEP_PX = 0.02;

/** From a surface's pixels to the viewport's. */
export interface Placement {
  x: number;
  y: number;
  scale: number;
}

/** What is known of a drawn thing besides its item in the last picture. */
interface Thing {
  id: number;
  bornMs: number;
  movedMs: number;
  /** Its look when first seen: animation frames do not rename it. */
  firstLook: number;
  /** Unwrapped. */
  angle: number;
  trail: Trail | undefined;
}

let lastId = 0;

/** Follows the things of one sequence of pictures and writes their moves to the reel. */
export class Tracker {
  readonly #witness: ProbeKind;
  readonly #gauges: GaugeRecorder;
  placement: Placement;
  readonly #last = new Picture();
  /** One for each item of the last picture. */
  #things: Thing[] = [];
  /** The list before the last, which the next picture's is written over. */
  #spare: Thing[] = [];
  seenMs = -Infinity;

  constructor(witness: ProbeKind, placement: Placement, gauges: GaugeRecorder) {
    this.#gauges = gauges;
    this.#witness = witness;
    this.placement = placement;
  }

  /** Leaves the picture empty. */
  show(picture: Picture, reel: Reel, nowMs: number): void {
    const previous = this.#things;
    for (const origin of match(this.#last, picture)) this.#retire(previous[origin] as Thing, reel);
    const things = this.#spare;
    if (things.length > picture.count) things.length = picture.count;
    this.#follow(picture, things, reel, nowMs);
    this.#last.takeOver(picture);
    this.#spare = previous;
    this.#things = things;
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
    const drawn = this.#things.map((_, index) => this.#last.boxAt(index));
    const shown = new Set(drawn.map(({ look }) => look));
    const written = [...writing].flatMap(([look, box]) => (shown.has(look) ? [] : [{ ...box, look }]));
    return [...drawn, ...written].map((box) => ({
      label: lookName(box.look),
      x: x + box.x * scale,
      y: y + box.y * scale,
      width: box.width * scale,
      height: box.height * scale,
    }));
  }

  /** What is drawn past the edge of its canvas does not show. */
  entities(offset: { x: number; y: number }, canvas?: { width: number; height: number }): DrawnEntity[] {
    const { x, y, scale } = this.placement;
    return this.#things.flatMap(({ id, firstLook, bornMs, movedMs }, index) => {
      const box = this.#last.boxAt(index);
      if (canvas && !isBoxInView(box, canvas)) return [];
      return {
        id,
        looks: [lookName(firstLook), lookName(box.look)],
        x: offset.x + x + box.x * scale,
        y: offset.y + y + box.y * scale,
        width: box.width * scale,
        height: box.height * scale,
        ...(movedMs > bornMs && { restMs: this.seenMs - movedMs }),
      };
    });
  }

  #follow({ items, count }: Picture, things: Thing[], reel: Reel, nowMs: number): void {
    const previous = this.#things;
    const last = this.#last.items;
    let leader: Trail | undefined;
    let leaderDx = 0;
    let leaderDy = 0;
    let leaderAt = 0;
    let followers = 0;
    // Patches of pixels change their outline at every step.
    const readsGauges = this.#gauges.isOn && this.#witness !== 'pixels';
    /** The reel has all the things of this look that it wants. */
    let refused = -1;
    for (let index = 0; index < count; index++) {
      const at = index * STRIDE;
      const origin = origins[index] as number;
      if (origin === NEW) {
        things[index] = this.#admit(items, at, reel, nowMs);
        continue;
      }
      const was = origin * STRIDE;
      const thing = previous[origin] as Thing;
      if (index >= things.length || things[index] !== thing) things[index] = thing;
      const dx = (items[at + X] as number) - (last[was + X] as number);
      const dy = (items[at + Y] as number) - (last[was + Y] as number);
      let turn = 0;
      if (items[at + ANGLE] !== last[was + ANGLE]) {
        turn = (items[at + ANGLE] as number) - thing.angle;
        turn -= TURN * Math.round(turn / TURN);
      }
      if (Math.abs(dx) + Math.abs(dy) + Math.abs(turn) > STILL) {
        const isInStep = Math.abs(dx - leaderDx) + Math.abs(dy - leaderDy) < IN_STEP_PX && Math.abs(turn) < STILL;
        if (isInStep && leader !== undefined && thing.trail === undefined) {
          leader.track.followers = Math.max(leader.track.followers, ++followers);
          const apartPx =
            Math.abs((items[at + X] as number) - (items[leaderAt + X] as number)) +
            Math.abs((items[at + Y] as number) - (items[leaderAt + Y] as number));
          leader.track.spreadPx = Math.max(leader.track.spreadPx, Math.round(apartPx * this.placement.scale));
        } else {
          if (thing.trail !== undefined || thing.firstLook !== refused) {
            this.#write(thing, was, items, at, turn, reel, nowMs);
            if (thing.trail === undefined) refused = thing.firstLook;
          }
          leader = thing.trail;
          leaderAt = at;
          leaderDx = dx;
          leaderDy = dy;
          followers = 0;
        }
        thing.movedMs = nowMs;
        items[at + DX] = dx;
        items[at + DY] = dy;
        if (turn !== 0) thing.angle += turn;
      } else {
        items[at + DX] = last[was + DX] as number;
        items[at + DY] = last[was + DY] as number;
      }
      if (readsGauges && turn === 0) this.#readGauges(thing, was, items, at);
      if (thing.trail !== undefined && items[at + LOOK] !== last[was + LOOK])
        reel.wore(thing.trail.track, items[at + LOOK] as number);
    }
  }

  #readGauges({ id, firstLook }: Thing, was: number, items: Float32Array, at: number): void {
    const last = this.#last.items;
    const gauges = this.#gauges;
    if (last[was + OPACITY] !== items[at + OPACITY])
      gauges.change('opacity', lookName(firstLook), id, last[was + OPACITY] as number, items[at + OPACITY] as number);
    if (last[was + FRAME] !== items[at + FRAME])
      gauges.change('frame', lookName(firstLook), id, last[was + FRAME] as number, items[at + FRAME] as number);
    const wider = (items[at + WIDTH] as number) - (last[was + WIDTH] as number);
    const taller = (items[at + HEIGHT] as number) - (last[was + HEIGHT] as number);
    if (Math.abs(wider) + Math.abs(taller) < STILL) return;
    const shiftPx =
      Math.abs((items[at + X] as number) - (last[was + X] as number)) +
      Math.abs((items[at + Y] as number) - (last[was + Y] as number));
    const keepsEdge =
      Math.abs(wider * taller) < STILL ** 2 && Math.abs(2 * shiftPx - Math.abs(wider + taller)) < IN_STEP_PX;
    const { scale } = this.placement;
    const size = ((items[at + WIDTH] as number) + (items[at + HEIGHT] as number)) * scale;
    gauges.change(keepsEdge ? 'length' : 'size', lookName(firstLook), id, size - (wider + taller) * scale, size);
  }

  #admit(items: Float32Array, at: number, reel: Reel, nowMs: number): Thing {
    const firstLook = (items[at + LOOK] as number) | 0;
    items[at + DX] = items[at + DY] = 0;
    reel.count(firstLook, 1, nowMs, this.seenMs > -Infinity);
    return {
      id: ++lastId,
      bornMs: nowMs,
      movedMs: nowMs,
      firstLook,
      angle: items[at + ANGLE] as number,
      trail: undefined,
    };
  }

  #write(thing: Thing, was: number, items: Float32Array, at: number, turn: number, reel: Reel, nowMs: number): void {
    const { x: left, y: top, scale } = this.placement;
    const last = this.#last.items;
    if (!thing.trail) {
      const width = Math.round((last[was + WIDTH] as number) * scale);
      const height = Math.round((last[was + HEIGHT] as number) * scale);
      const entity = { id: thing.id, witness: this.#witness, width, height, layer: at / STRIDE };
      thing.trail = reel.begin(thing.firstLook, entity, thing);
      if (!thing.trail) return;
      reel.wore(thing.trail.track, last[was + LOOK] as number);
    }
    const { trail, angle } = thing;
    trail.track.faint ||= (items[at + OPACITY] as number) < OPAQUE;
    if (trail.writtenMs !== this.seenMs) {
      const fromX = left + (last[was + X] as number) * scale;
      reel.point(trail, this.seenMs, fromX, top + (last[was + Y] as number) * scale, angle);
    }
    const x = left + (items[at + X] as number) * scale;
    reel.point(trail, nowMs, x, top + (items[at + Y] as number) * scale, angle + turn);
  }

  #retire(thing: Thing, reel: Reel): void {
    if (thing.trail) reel.end(thing.trail, thing.firstLook, this.seenMs);
    reel.count(thing.firstLook, -1, reel.nowMs(), false);
  }
}
