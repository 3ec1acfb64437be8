import type { Clickable, Sight } from '../../model/calls/scene.ts';
import type { Listeners } from './listener-types.ts';
import { isInMeter } from './meters.ts';

const CONTROLS = 'a[href],button,input,select,summary,[role=button],[role=option],[role=menuitem],[onclick]';
const TEXT_FIELDS = 'input:is([type=text],[type=search],:not([type]))';
const MAX_ELEMENTS = 3000;
const MAX_CLICKABLES = 200;
const PLAIN_SELECTOR = /^([#.]?[a-z_][\w-]*|a\[href="[\w/.#?=-]+"\])$/i;

export function sightOf(element: Element, label: string): Sight {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { label, x: x + width / 2, y: y + height / 2, width, height };
}

export const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });

/** It is shown, and where it is in the viewport nothing lies over its centre. */
function isReachable(element: Element): boolean {
  const { x, y, width, height } = sightOf(element, '');
  if (width < 4 || height < 4 || !isShown(element)) return false;
  const top = document.elementFromPoint(x, y);
  return top ? element.contains(top) || top.contains(element) : y > innerHeight && x > 0 && x < innerWidth;
}

function plainSelectorOf(element: Element): string | undefined {
  const href = element.getAttribute('href');
  const choices = [
    element.id && `#${element.id}`,
    ...[...element.classList].map((name) => `.${name}`),
    href && `a[href="${href}"]`,
    element.localName,
  ];
  return choices.find(
    (selector): selector is string =>
      !!selector && PLAIN_SELECTOR.test(selector) && document.querySelector(selector) === element,
  );
}

/** For what cannot be reached by its position alone. */
function pathOf(element: Element): string {
  const { parentElement: parent, localName } = element;
  const own = plainSelectorOf(element);
  if (own || !parent) return own ?? localName;
  return `${pathOf(parent)} > ${localName}:nth-child(${[...parent.children].indexOf(element) + 1})`;
}

function describe(element: Element): Clickable {
  const names = ['aria-label', 'value', 'alt', 'title', 'id', 'class'].map((name) => element.getAttribute(name) ?? '');
  const sight = sightOf(element, [element.textContent?.trim().slice(0, 60), ...names].filter(Boolean).join(' '));
  const isSelect = element instanceof HTMLSelectElement;
  const link = element.closest('a[href]') as HTMLAnchorElement | null;
  return {
    ...sight,
    selector: isSelect || sight.y > innerHeight ? pathOf(element) : plainSelectorOf(element),
    takesText: element.matches(TEXT_FIELDS),
    ...(isSelect && { options: [...element.options].filter(({ disabled }) => !disabled).map(({ text }) => text) }),
    ...(link && /^http/.test(link.href) && !link.href.endsWith('#') && { href: link.href }),
  };
}

/** The elements that a player could press, but for links to other sites. */
export function clickablesOf({ pressable }: Listeners): Clickable[] {
  const isPointer = (element: Element | null): boolean => !!element && getComputedStyle(element).cursor === 'pointer';
  const isClickable = (element: Element): boolean => {
    const link = element.closest('a[href]') as HTMLAnchorElement | null;
    if (link && link.origin !== location.origin && link.protocol !== 'javascript:') return false;
    if (element.matches(TEXT_FIELDS) && (element as HTMLInputElement).value) return false;
    const { onclick, onmousedown, onpointerdown } = element as HTMLElement;
    const listens = pressable.has(element) || !!(onclick || onmousedown || onpointerdown);
    return listens || element.matches(CONTROLS) || (isPointer(element) && !isPointer(element.parentElement));
  };
  return [...(document.body?.querySelectorAll(':not(canvas,:disabled)') ?? [])]
    .slice(0, MAX_ELEMENTS)
    .filter((element) => isClickable(element) && isReachable(element) && !isInMeter(element))
    .slice(0, MAX_CLICKABLES)
    .map(describe);
}
