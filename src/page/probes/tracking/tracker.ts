import type { DrawnEntity, Sight } from '../../../model/calls/scene.ts';
import { isBoxInView } from '../../../model/in-view.ts';
import type { ProbeKind } from '../../../model/track.ts';
import {
  ANGLE,
  DisplayList,
  DX,
  DY,
  FRAME,
  HEIGHT,
  LOOK,
  OPACITY,
  OPAQUE,
  STRIDE,
  WIDTH,
  X,
  Y,
} from './display-list.ts';
import type { GaugeRecorder } from './gauges.ts';
import { lookName } from './looks.ts';
import { match, NEW, origins } from './matcher.ts';
import type { Surface } from './surface.ts';
import type { TrackBuilder, TrackRecorder } from './track-recorder.ts';

const TURN = 2 * Math.PI;
const STILL = 1e-3;
const IN_STEP_PX = 0.02;

/** From a surface's pixels to the viewport's. */
export interface Placement {
  x: number;
  y: number;
  scale: number;
  /** A style may stretch a canvas. */
  scaleY: number;
}

/** What is known of a drawn entity besides its item in the last display list. */
interface TrackedEntity {
  id: number;
  bornMs: number;
  movedMs: number;
  /** Its look when first seen: animation frames do not rename it. */
  firstLook: number;
  /** Unwrapped. */
  angle: number;
  builder: TrackBuilder | undefined;
}

let lastId = 0;

/** Follows the entities of one sequence of display lists and writes their moves to the recorder. */
export class Tracker {
  readonly #probe: ProbeKind;
  readonly #gauges: GaugeRecorder;
  placement: Placement;
  readonly #last = new DisplayList();
  /** One for each item of the last display list. */
  #tracked: TrackedEntity[] = [];
  /** The list before the last, which the next frame's is written over. */
  #spare: TrackedEntity[] = [];
  seenMs = -Infinity;

  constructor(probe: ProbeKind, placement: Placement, gauges: GaugeRecorder) {
    this.#gauges = gauges;
    this.#probe = probe;
    this.placement = placement;
  }

  /** Leaves the display list empty. */
  show(list: DisplayList, recorder: TrackRecorder, nowMs: number): void {
    const previous = this.#tracked;
    for (const origin of match(this.#last, list)) this.#retire(previous[origin] as TrackedEntity, recorder);
    const tracked = this.#spare;
    if (tracked.length > list.count) tracked.length = list.count;
    this.#follow(list, tracked, recorder, nowMs);
    this.#last.takeOver(list);
    this.#spare = previous;
    this.#tracked = tracked;
    this.seenMs = nowMs;
  }

  /** Ends all tracks on one recorder, and carries the entities over to the next. */
  handOver(from: TrackRecorder, to: TrackRecorder): void {
    for (const entity of this.#tracked) {
      if (entity.builder) from.end(entity.builder, entity.firstLook, this.seenMs);
      entity.builder = undefined;
      to.count(entity.firstLook, 1, to.startMs, false);
    }
  }

  sights(writing: Surface['writing']): Sight[] {
    const drawn = this.#tracked.map((_, index) => this.#last.boxAt(index));
    const shown = new Set(drawn.map(({ look }) => look));
    const written = [...writing].flatMap(([look, box]) => (shown.has(look) ? [] : [{ ...box, look }]));
    return [...drawn, ...written].map((box) => ({
      label: lookName(box.look),
      ...this.#inViewport(box),
    }));
  }

  /** What is drawn past the edge of its canvas does not show. */
  entities(offset: { x: number; y: number }, canvas?: { width: number; height: number }): DrawnEntity[] {
    return this.#tracked.flatMap(({ id, firstLook, bornMs, movedMs }, index) => {
      const box = this.#last.boxAt(index);
      if (canvas && !isBoxInView(box, canvas)) return [];
      return {
        id,
        looks: [lookName(firstLook), lookName(box.look)],
        ...this.#inViewport(box, offset),
        ...(movedMs > bornMs && { restMs: this.seenMs - movedMs }),
      };
    });
  }

  #inViewport(box: Omit<Sight, 'label'>, offset = { x: 0, y: 0 }): Omit<Sight, 'label'> {
    const { x, y, scale, scaleY } = this.placement;
    return {
      x: offset.x + x + box.x * scale,
      y: offset.y + y + box.y * scaleY,
      width: box.width * scale,
      height: box.height * scaleY,
    };
  }

  #follow({ items, count }: DisplayList, tracked: TrackedEntity[], recorder: TrackRecorder, nowMs: number): void {
    const previous = this.#tracked;
    const last = this.#last.items;
    let leader: TrackBuilder | undefined;
    let leaderDx = 0;
    let leaderDy = 0;
    let leaderAt = 0;
    let followers = 0;
    // Patches of pixels change their outline at every step.
    const readsGauges = this.#gauges.isOn && this.#probe !== 'pixels';
    /** The recorder has all the entities of this look that it wants. */
    let refused = -1;
    for (let index = 0; index < count; index++) {
      const at = index * STRIDE;
      const origin = origins[index] as number;
      if (origin === NEW) {
        tracked[index] = this.#admit(items, at, recorder, nowMs);
        continue;
      }
      const was = origin * STRIDE;
      const entity = previous[origin] as TrackedEntity;
      if (index >= tracked.length || tracked[index] !== entity) tracked[index] = entity;
      const dx = (items[at + X] as number) - (last[was + X] as number);
      const dy = (items[at + Y] as number) - (last[was + Y] as number);
      let turn = 0;
      if (items[at + ANGLE] !== last[was + ANGLE]) {
        turn = (items[at + ANGLE] as number) - entity.angle;
        turn -= TURN * Math.round(turn / TURN);
      }
      if (Math.abs(dx) + Math.abs(dy) + Math.abs(turn) > STILL) {
        const isInStep = Math.abs(dx - leaderDx) + Math.abs(dy - leaderDy) < IN_STEP_PX && Math.abs(turn) < STILL;
        if (isInStep && leader !== undefined && entity.builder === undefined) {
          leader.track.followers = Math.max(leader.track.followers, ++followers);
          const apartPx =
            Math.abs((items[at + X] as number) - (items[leaderAt + X] as number)) +
            Math.abs((items[at + Y] as number) - (items[leaderAt + Y] as number));
          leader.track.spreadPx = Math.max(leader.track.spreadPx, Math.round(apartPx * this.placement.scale));
        } else {
          if (entity.builder !== undefined || entity.firstLook !== refused) {
            this.#write(entity, was, items, at, turn, recorder, nowMs);
            if (entity.builder === undefined) refused = entity.firstLook;
          }
          leader = entity.builder;
          leaderAt = at;
          leaderDx = dx;
          leaderDy = dy;
          followers = 0;
        }
        entity.movedMs = nowMs;
        items[at + DX] = dx;
        items[at + DY] = dy;
        if (turn !== 0) entity.angle += turn;
      } else {
        items[at + DX] = last[was + DX] as number;
        items[at + DY] = last[was + DY] as number;
      }
      if (readsGauges && turn === 0) this.#readGauges(entity, was, items, at);
      if (entity.builder !== undefined && items[at + LOOK] !== last[was + LOOK])
        recorder.wore(entity.builder.track, items[at + LOOK] as number);
    }
  }

  #readGauges({ id, firstLook }: TrackedEntity, was: number, items: Float32Array, at: number): void {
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

  #admit(items: Float32Array, at: number, recorder: TrackRecorder, nowMs: number): TrackedEntity {
    const firstLook = (items[at + LOOK] as number) | 0;
    items[at + DX] = items[at + DY] = 0;
    recorder.count(firstLook, 1, nowMs, this.seenMs > -Infinity);
    return {
      id: ++lastId,
      bornMs: nowMs,
      movedMs: nowMs,
      firstLook,
      angle: items[at + ANGLE] as number,
      builder: undefined,
    };
  }

  #write(
    entity: TrackedEntity,
    was: number,
    items: Float32Array,
    at: number,
    turn: number,
    recorder: TrackRecorder,
    nowMs: number,
  ): void {
    const { x: left, y: top, scale, scaleY } = this.placement;
    const last = this.#last.items;
    if (!entity.builder) {
      const width = Math.round((last[was + WIDTH] as number) * scale);
      const height = Math.round((last[was + HEIGHT] as number) * scaleY);
      const drawn = { id: entity.id, witness: this.#probe, width, height, layer: at / STRIDE };
      entity.builder = recorder.begin(entity.firstLook, drawn, entity);
      if (!entity.builder) return;
      recorder.wore(entity.builder.track, last[was + LOOK] as number);
    }
    const { builder, angle } = entity;
    builder.track.faint ||= (items[at + OPACITY] as number) < OPAQUE;
    if (builder.writtenMs !== this.seenMs) {
      const fromX = left + (last[was + X] as number) * scale;
      recorder.point(builder, this.seenMs, fromX, top + (last[was + Y] as number) * scaleY, angle);
    }
    const x = left + (items[at + X] as number) * scale;
    recorder.point(builder, nowMs, x, top + (items[at + Y] as number) * scaleY, angle + turn);
  }

  #retire(entity: TrackedEntity, recorder: TrackRecorder): void {
    if (entity.builder) recorder.end(entity.builder, entity.firstLook, this.seenMs);
    recorder.count(entity.firstLook, -1, recorder.nowMs(), false);
  }
}
