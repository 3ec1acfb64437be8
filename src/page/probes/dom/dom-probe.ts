import type { Animations } from '../../clock/animations.ts';
import { isInMeter } from '../meters.ts';
import type { Probe } from '../probe.ts';
import type { DrawRecorder } from '../tracking/draw-recorder.ts';
import { imageLabel, lookId, lookName } from '../tracking/looks.ts';
import { Surface } from '../tracking/surface.ts';
import { Board, type Cell, paintOf } from './board.ts';

const MAX_ELEMENTS = 1500;
/** Layout is read for at most this many changed elements a frame. */
const MAX_MEASURED = 400;
/** An element with more children than this is a panel, and no text. */
const MAX_TEXT_PARTS = 4;
const STILL_LOOKS = 8;
const STILL_EVERY_MS = 60;

interface Box extends Cell {
  key: number;
  look: number;
  angle: number;
  opacity: number;
  frame: number;
}

function lookOf(element: Element): number {
  const name = element.id
    ? `#${element.id.replace(/\d+/g, 'N')}`
    : element.classList[0]
      ? `.${element.classList[0]}`
      : '';
  return lookId(`${element.localName}${name}`.slice(0, 40));
}

function angleOf(element: Element): number {
  const transform = element.getAttribute('transform') ?? (element as HTMLElement).style?.transform ?? '';
  const [, amount, unit] = /rotateZ?\(\s*(-?[\d.e-]+)(rad|turn)?/.exec(transform) ?? [];
  return amount ? Number(amount) * (unit === 'rad' ? 1 : unit === 'turn' ? 2 * Math.PI : Math.PI / 180) : 0;
}

/** A sprite shows another frame by shifting its background, or by taking another file. */
function frameOf(element: Element): number {
  if (element instanceof HTMLImageElement) return lookId(imageLabel(element));
  const { backgroundPositionX, backgroundPositionY } = (element as HTMLElement).style ?? {};
  return (Number.parseFloat(backgroundPositionX) || 0) + (Number.parseFloat(backgroundPositionY) || 0);
}

/** The DOM and SVG probe: the boxes of elements that changed or are animated. */
export class DomProbe implements Probe {
  readonly #draws: DrawRecorder;
  readonly #animations: Animations;
  readonly #surface = new Surface('dom');
  readonly #boxes = new Map<Element, Box>();
  readonly #board = new Board();
  readonly #changed = new Set<Element>();
  readonly #ofMeters = new WeakSet<Element>();
  readonly #observer = new MutationObserver((records) => this.#note(records));
  #lastKey = 0;
  #touched = false;
  #stillLooks = 0;
  #lookedMs = 0;

  constructor(draws: DrawRecorder, animations: Animations) {
    this.#draws = draws;
    this.#animations = animations;
  }

  start(): void {
    this.stop();
    this.#stillLooks = 0;
    this.#observer.observe(document, { attributes: true, childList: true, characterData: true, subtree: true });
    for (const element of [...(document.body?.querySelectorAll('*') ?? [])].slice(0, MAX_ELEMENTS / 2))
      this.#measure(element);
    for (const element of this.#boxes.keys()) if (element.childElementCount === 0) this.#readText(element);
    this.#draw();
  }

  stop(): void {
    this.#observer.disconnect();
    this.#boxes.clear();
    this.#changed.clear();
  }

  /** Called once a frame, which is when a player would see the change. */
  readFrame(nowMs: number): void {
    for (const element of this.#animations.takeAnimated()) this.#changed.add(element);
    if ((!this.#touched && this.#changed.size === 0) || !this.#draws.wants(this.#surface)) return;
    // A score that changes in every frame would force a layout in every frame, with nothing moving.
    if (this.#stillLooks > STILL_LOOKS && nowMs - this.#lookedMs < STILL_EVERY_MS) return;
    this.#lookedMs = nowMs;
    this.#stillLooks++;
    let budget = MAX_MEASURED;
    for (const element of this.#changed) if (budget-- > 0) this.#measure(element);
    this.#changed.clear();
    this.#touched = false;
    this.#draw();
  }

  #note(records: MutationRecord[]): void {
    this.#touched = true;
    for (const { type, target, addedNodes, attributeName } of records) {
      if (type === 'attributes') {
        this.#changed.add(target as Element);
        // A class or a variable on a parent can move, show or hide its children.
        const { children } = target as Element;
        if (children.length <= 24 && (attributeName === 'class' || attributeName === 'style'))
          for (const child of children) this.#changed.add(child);
      }
      for (const node of addedNodes) if (node instanceof Element) this.#changed.add(node);
      if (type !== 'attributes') this.#readText(target instanceof Element ? target : target.parentElement);
    }
  }

  #readText(element: Element | null): void {
    const { gauges } = this.#draws;
    if (!gauges.isOn || !element || element.childElementCount > MAX_TEXT_PARTS) return;
    const box = this.#boxes.get(element);
    if (box) gauges.readText(lookName(box.look), element.textContent ?? '');
    else this.#changed.add(element);
  }

  #measure(element: Element): void {
    if (this.#ofMeters.has(element)) return;
    const { x, y, width, height } = element.getBoundingClientRect();
    const known = this.#boxes.get(element);
    const shiftPx = known ? Math.abs(x + width / 2 - known.x) + Math.abs(y + height / 2 - known.y) : 0;
    // A bar that grows has a centre that moves.
    if (known && shiftPx > 0.1 + Math.abs(width - known.width) + Math.abs(height - known.height)) this.#stillLooks = 0;
    if (width + height === 0) this.#boxes.delete(element);
    else if (!known && isInMeter(element)) this.#ofMeters.add(element);
    else if (known || this.#boxes.size < MAX_ELEMENTS) {
      const { style } = element as HTMLElement;
      const box = {
        key: known?.key ?? ++this.#lastKey,
        look: known?.look ?? lookOf(element),
        x: x + width / 2,
        y: y + height / 2,
        angle: angleOf(element),
        width,
        height,
        opacity: Number(style?.opacity || 1),
        frame: frameOf(element),
        paint: paintOf(element),
      };
      if (known) this.#board.see(known, box);
      this.#boxes.set(element, box);
    }
  }

  #draw(): void {
    const list = this.#draws.draw(this.#surface);
    list.count = 0;
    const keys: number[] = [];
    for (const [element, box] of this.#boxes) {
      if (element.isConnected) list.add(box.look, box.x, box.y, box.angle, box.width, box.height, box.opacity);
      else this.#boxes.delete(element);
      if (list.count === keys.length) continue;
      list.setFrame(box.frame);
      keys.push(box.key);
    }
    for (const { look, x, y, width, height } of this.#board.pieces(this.#boxes.values())) {
      list.add(look, x, y, 0, width, height);
      keys.push(-look);
    }
    list.keys = keys;
  }
}
