import type { Sight } from '../../model/calls/scene.ts';

export function isShown(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

export function centredBox(element: Element): Omit<Sight, 'label'> {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

export function hitAt(element: Element): Element | null {
  const { x, y } = centredBox(element);
  return document.elementFromPoint(x, y);
}

function liesUnder(element: Element): boolean {
  const top = hitAt(element);
  return !!top && !element.contains(top) && !top.contains(element);
}

export function scrollerOf({ parentElement: parent }: Element): Element | undefined {
  if (!parent || parent === document.body) return undefined;
  const overflows = parent.scrollHeight > parent.clientHeight || parent.scrollWidth > parent.clientWidth;
  return overflows && /auto|scroll/.test(getComputedStyle(parent).overflow) ? parent : scrollerOf(parent);
}

export function isCovered(selector: string): boolean {
  const element = [...document.querySelectorAll(selector)].find(isShown);
  if (!element) return false;
  if (scrollerOf(element) && !element.contains(hitAt(element)))
    element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  return liesUnder(element);
}
