import type { Session } from '../browser/session.ts';
import type { Sight, Survey } from '../model/calls/scene.ts';
import { mergeMotions } from '../model/merge-motions.ts';
import type { Point } from '../model/place.ts';
import type { Motion } from '../model/track.ts';
import type { Viewport } from '../model/viewport.ts';

/** What is on the screen in all frames, with what it has done since the last look. */
export interface Observation extends Survey {
  viewport: Viewport;
  /** The largest canvas, else the viewport. */
  area: Sight;
  /** That canvas is in a frame, which gets keys only once it is clicked. */
  isFramed: boolean;
  motion: Motion;
  /** How many documents the tab has had. */
  documents: number;
}

type Listed = 'listens' | 'clickables' | 'drawn' | 'elements' | 'written' | 'canvases' | 'engines';

/** A canvas that fills less of the viewport than this is an icon or a meter. */
const MIN_AREA_SHARE = 1 / 25;

export const areaOf = ({ width, height }: Pick<Sight, 'width' | 'height'>): number => width * height;

/** The session must be watching. */
export async function observe(session: Session): Promise<Observation> {
  const { viewport } = session;
  const seen = await session.call('observe');
  const surveys = seen.map(({ survey }) => survey);
  const [top] = surveys as [Survey];
  const all = <Key extends Listed>(key: Key): Survey[Key] =>
    surveys.flatMap((survey) => survey[key] as unknown[]) as Survey[Key];
  const [largest] = all('canvases').sort((a, b) => areaOf(b) - areaOf(a));
  const whole = { label: 'page', x: viewport.width / 2, y: viewport.height / 2, ...viewport };
  return {
    ...top,
    listens: all('listens'),
    clickables: all('clickables'),
    drawn: all('drawn'),
    elements: all('elements'),
    written: all('written'),
    canvases: all('canvases'),
    engines: [...new Set(all('engines'))],
    text: surveys.map(({ text }) => text).join('\n'),
    viewport,
    area: largest && areaOf(largest) > areaOf(viewport) * MIN_AREA_SHARE ? largest : whole,
    isFramed: !!largest && !top.canvases.includes(largest),
    motion: mergeMotions(seen.map(({ motion }) => motion)),
    documents: session.documents,
  };
}

const DEVICE_EVENTS = {
  keys: /^key/,
  presses: /^(click|(mouse|pointer)(down|up)|touch(start|end))/,
  moves: /^(mouse|pointer)move/,
  drags: /^((mouse|pointer|touch)move|mouseup|pointerup|touchend|dragstart)/,
  touch: /^touchstart/,
  wheel: /wheel/,
  gamepad: /^gamepad/,
};

export const listensFor = ({ listens }: Observation, input: keyof typeof DEVICE_EVENTS): boolean =>
  listens.some((type) => DEVICE_EVENTS[input].test(type));

export const isInView = ({ viewport }: Observation, { x, y }: Point): boolean =>
  x > 0 && y > 0 && x < viewport.width && y < viewport.height;

/** A place in viewport pixels, as a step gives it. */
export function pointAt({ viewport }: Observation, { x, y }: Point): Point {
  const fraction = (pixels: number, whole: number): number =>
    Math.round(Math.min(0.99, Math.max(0.01, pixels / whole)) * 1000) / 1000;
  return { x: fraction(x, viewport.width), y: fraction(y, viewport.height) };
}

/** A place given as fractions of the part of the game's own area that is in view. */
export function pointIn(observation: Observation, across: number, down: number): Point {
  const { area, viewport } = observation;
  const along = (centre: number, size: number, whole: number, share: number): number => {
    const [from, to] = [Math.max(0, centre - size / 2), Math.min(whole, centre + size / 2)];
    return from + (to - from) * share;
  };
  return pointAt(observation, {
    x: along(area.x, area.width, viewport.width, across),
    y: along(area.y, area.height, viewport.height, down),
  });
}
