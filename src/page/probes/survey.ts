import type { Sight, Survey } from '../../model/calls/scene.ts';
import type { Family } from '../family.ts';
import { isWorker } from '../natives.ts';
import { clickablesOf, isShown, sightOf } from './clickables.ts';
import { enginesSeen } from './engines.ts';
import { authorHook } from './hook.ts';
import type { Listeners } from './listeners.ts';

const HANDLERS = [
  'keydown',
  'keyup',
  'keypress',
  'click',
  'mousedown',
  'mouseup',
  'mousemove',
  'pointerdown',
  'pointermove',
];
const MAX_DRAWN = 400;

function listenedFor({ types }: Listeners): string[] {
  const targets = [window, document, document.body, ...document.querySelectorAll('canvas')];
  return [...types, ...HANDLERS.filter((type) => targets.some((target) => target && Reflect.get(target, `on${type}`)))];
}

export function pointerHeard(listeners: Listeners): 'mouse' | 'touch' | undefined {
  if (listenedFor(listeners).some((type) => /^(mouse|pointer)(down|up)|^click/.test(type))) return 'mouse';
  return listeners.types.has('touchstart') ? 'touch' : undefined;
}

/** What a player could see and do in this frame or worker. */
export function survey(listeners: Listeners, family: Family, drawn: Sight[]): Survey {
  const shift = <S extends Sight>(sight: S): S => ({
    ...sight,
    x: sight.x + family.offset.x,
    y: sight.y + family.offset.y,
  });
  const common = {
    drawn: drawn.slice(-MAX_DRAWN).map(shift),
    engines: enginesSeen(),
    mountable: typeof authorHook()?.mount === 'function',
  };
  if (isWorker)
    return {
      ...common,
      title: '',
      listens: [],
      clickables: [],
      canvases: [],
      text: '',
      scrolls: false,
      focusInFrame: false,
    };
  const canvases = [...document.querySelectorAll('canvas')];
  return {
    ...common,
    title: document.title,
    focusInFrame: document.activeElement instanceof HTMLIFrameElement,
    scrolls: (document.scrollingElement?.scrollHeight ?? 0) > scrollY + 1.3 * innerHeight,
    listens: listenedFor(listeners),
    clickables: clickablesOf(listeners).map(shift),
    canvases: canvases.map((canvas) => shift(sightOf(canvas, 'canvas'))).filter(({ width }) => width > 0),
    // biome-ignore lint/performance/useDomNodeTextContent: only what is visible counts
    text: document.body?.innerText?.slice(0, 2000) ?? '',
  };
}

export function find(selector: string, family: Family): { x: number; y: number } | 'invalid' | null {
  if (isWorker) return null;
  let elements: Element[];
  try {
    elements = [...document.querySelectorAll(selector)];
  } catch {
    return 'invalid';
  }
  const element = elements.find((each) => isShown(each) && sightOf(each, '').width > 0);
  if (!element) return null;
  const before = sightOf(element, '');
  if (before.y < 0 || before.y > innerHeight || before.x < 0 || before.x > innerWidth) {
    element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  }
  const { x, y } = sightOf(element, '');
  return { x: x + family.offset.x, y: y + family.offset.y };
}
