import type { Clickable, Sight, Survey } from '../../model/calls/scene.ts';
import type { Family } from '../family.ts';
import { isWorker } from '../natives.ts';
import { enginesSeen } from './engines.ts';
import { authorHook } from './hook.ts';
import type { Listeners } from './listeners.ts';

const CONTROLS = 'a[href],button,input,summary,[role=button],[onclick]';
const TEXT_FIELDS = 'input:is([type=text],[type=search],:not([type]))';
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
const MAX_ELEMENTS = 3000;
const MAX_DRAWN = 400;

function sightOf(element: Element, label: string): Sight {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { label, x: x + width / 2, y: y + height / 2, width, height };
}

/** It is shown, and where it is in the viewport nothing lies over its centre. */
function isReachable(element: Element): boolean {
  const { x, y, width, height } = sightOf(element, '');
  if (width < 4 || height < 4 || !element.checkVisibility({ visibilityProperty: true })) return false;
  const top = document.elementFromPoint(x, y);
  return top ? element.contains(top) || top.contains(element) : y > innerHeight && x > 0 && x < innerWidth;
}

function selectorOf(element: Element): string | undefined {
  const href = element.getAttribute('href');
  const choices = [
    element.id && `#${element.id}`,
    ...[...element.classList].map((name) => `.${name}`),
    href && `a[href="${href}"]`,
    element.localName,
  ];
  const isPlain = (selector: string): boolean => /^([#.]?[a-z_][\w-]*|a\[href="[\w/.#?=-]+"\])$/i.test(selector);
  return choices.find(
    (selector): selector is string => !!selector && isPlain(selector) && document.querySelector(selector) === element,
  );
}

function clickablesOf({ pressable }: Listeners): Clickable[] {
  const isPointer = (element: Element | null): boolean => !!element && getComputedStyle(element).cursor === 'pointer';
  const isClickable = (element: Element): boolean => {
    if (
      element instanceof HTMLAnchorElement &&
      element.href &&
      element.origin !== location.origin &&
      element.protocol !== 'javascript:'
    )
      return false;
    const { onclick, onmousedown, onpointerdown } = element as HTMLElement;
    const listens = pressable.has(element) || !!(onclick || onmousedown || onpointerdown);
    return listens || element.matches(CONTROLS) || (isPointer(element) && !isPointer(element.parentElement));
  };
  return [...(document.body?.querySelectorAll(':not(canvas,:disabled)') ?? [])]
    .slice(0, MAX_ELEMENTS)
    .filter(
      (element) =>
        isClickable(element) &&
        !(element.matches(TEXT_FIELDS) && (element as HTMLInputElement).value) &&
        isReachable(element),
    )
    .map((element) => {
      const names = ['aria-label', 'value', 'alt', 'title', 'id', 'class'].map(
        (name) => element.getAttribute(name) ?? '',
      );
      const label = [element.textContent?.trim().slice(0, 60), ...names].filter(Boolean).join(' ');
      return { ...sightOf(element, label), selector: selectorOf(element), takesText: element.matches(TEXT_FIELDS) };
    });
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
  const element = elements.find(
    (each) => each.checkVisibility({ visibilityProperty: true }) && sightOf(each, '').width > 0,
  );
  if (!element) return null;
  const before = sightOf(element, '');
  if (before.y < 0 || before.y > innerHeight || before.x < 0 || before.x > innerWidth) {
    element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  }
  const { x, y } = sightOf(element, '');
  return { x: x + family.offset.x, y: y + family.offset.y };
}
