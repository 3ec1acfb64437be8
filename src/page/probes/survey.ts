import type { Sight, Survey } from '../../model/calls/scene.ts';
import type { ChildContexts } from '../child-contexts.ts';
import { isWorker } from '../natives.ts';
import { clickablesOf, isShown, sightOf } from './clickables.ts';
import { enginesSeen } from './engines.ts';
import { authorHook } from './hook/hook-probe.ts';
import type { Listeners } from './listener-types.ts';
import { writtenTexts } from './tracking/looks.ts';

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
  'wheel',
];
const MAX_DRAWN = 400;
const MAX_LEAVES = 600;

/** An element's look is all that a game changes to show another piece in its place. */
function leavesInView(): Sight[] {
  return [...(document.body?.querySelectorAll(':not(:has(*),canvas,script,style,br)') ?? [])]
    .slice(0, MAX_LEAVES)
    .map((element) => {
      const { background, backgroundColor } = (element as HTMLElement).style ?? {};
      const parts = [...element.classList, element.getAttribute('src')?.slice(-40), background || backgroundColor];
      return sightOf(
        element,
        [element.localName, ...(element.parentElement?.classList ?? []), ...parts].join(' ').slice(0, 120),
      );
    })
    .filter(({ y, width, height }) => width * height > 0 && y > 0 && y < innerHeight);
}

function listenedFor({ types }: Listeners): string[] {
  const targets = [window, document, document.body, ...document.querySelectorAll('canvas')];
  return [...types, ...HANDLERS.filter((type) => targets.some((target) => target && Reflect.get(target, `on${type}`)))];
}

export function pointerHeard(listeners: Listeners): 'mouse' | 'touch' | undefined {
  if (listenedFor(listeners).some((type) => /^(mouse|pointer)(down|up)|^click/.test(type))) return 'mouse';
  return listeners.types.has('touchstart') ? 'touch' : undefined;
}

/** What a player could see and do in this frame or worker. */
export function survey(listeners: Listeners, contexts: ChildContexts, drawn: Sight[]): Survey {
  const shift = <S extends Sight>(sight: S): S => ({
    ...sight,
    x: sight.x + contexts.offset.x,
    y: sight.y + contexts.offset.y,
  });
  const common = {
    drawn: drawn.slice(-MAX_DRAWN).map(shift),
    written: writtenTexts(),
    engines: enginesSeen(),
    mountable: typeof authorHook()?.mount === 'function',
  };
  if (isWorker)
    return {
      ...common,
      title: '',
      url: '',
      elements: [],
      listens: [],
      clickables: [],
      canvases: [],
      text: '',
      locksPointer: false,
      focusInFrame: false,
    };
  const below = (document.scrollingElement?.scrollHeight ?? 0) - scrollY - innerHeight;
  const canvases = [...document.querySelectorAll('canvas')];
  return {
    ...common,
    title: document.title,
    focusInFrame: document.activeElement instanceof HTMLIFrameElement,
    url: location.href,
    locksPointer: !!document.pointerLockElement,
    ...(below > 0.3 * innerHeight && { scrollsTo: Math.round(scrollY + 0.9 * innerHeight) }),
    elements: leavesInView().map(shift),
    listens: listenedFor(listeners),
    clickables: clickablesOf(listeners).map(shift),
    canvases: canvases.map((canvas) => shift(sightOf(canvas, 'canvas'))).filter(({ width }) => width > 0),
    // biome-ignore lint/performance/useDomNodeTextContent: only what is visible counts
    text: document.body?.innerText?.slice(0, 2000) ?? '',
  };
}

export function find(selector: string, contexts: ChildContexts): { x: number; y: number } | 'invalid' | null {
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
  return { x: x + contexts.offset.x, y: y + contexts.offset.y };
}
