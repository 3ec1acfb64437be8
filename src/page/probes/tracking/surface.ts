import type { Sight } from '../../../model/calls/scene.ts';
import type { ProbeKind } from '../../../model/track.ts';
import { DisplayList } from './display-list.ts';

type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** A canvas, the DOM or the hook: something that entities are drawn on. */
export class Surface {
  readonly list = new DisplayList();
  readonly witness: ProbeKind;
  readonly canvas: WeakRef<Canvas> | undefined;
  /** Words that have not been wiped since they were written, by look. A prompt is often written only once. */
  readonly writing = new Map<number, Omit<Sight, 'label'>>();
  /** The canvas that this one is copied over, if it is a back buffer. */
  shownOn: WeakRef<Canvas> | undefined;
  dirty = false;
  isMeter = false;
  /** When a frame last showed it to a tracker. */
  seenMs = -Infinity;

  constructor(probe: ProbeKind, canvas?: Canvas) {
    this.witness = probe;
    this.canvas = canvas && new WeakRef(canvas);
  }
}
