import type { Link } from '../../model/calls/resources.ts';
import type { Clickable } from '../../model/calls/scene.ts';
import { namesOf, textOf } from './link-names.ts';
import { centredBox, hitAt, isShown, scrollerOf } from './reach.ts';
import { selectorOf } from './selector.ts';

/** Never pressed unasked, whatever they seem to lead to. */
const RISKY = /log.?(out|off)|sign.?(out|off)|delete|unsubscribe|\bbuy\b/i;
const MAX_LINKS = 200;

const boxKey = ({ x, y, width, height }: ReturnType<typeof centredBox>): string =>
  [x, y, width, height].map(Math.round).join();

const listKeyOf = (element: Element | null): string =>
  element ? `${listKeyOf(element.parentElement)} ${element.localName}` : '';

const floats = (element: Element | null): boolean =>
  !!element && (/fixed|absolute/.test(getComputedStyle(element).position) || floats(element.parentElement));

/** Leads to another site, another tab or a download. */
const leadsAway = (element: Element): boolean =>
  element instanceof HTMLAnchorElement &&
  element.protocol !== 'javascript:' &&
  element.hasAttribute('href') &&
  (element.origin !== location.origin || element.target === '_blank' || element.hasAttribute('download'));

/** The other items of a list that scrolls, which may be out of sight. */
function itemsBeside(element: Element): Element[] {
  const isItem = (other: Element) =>
    other.classList[0] === element.classList[0] &&
    listKeyOf(other) === listKeyOf(element) &&
    isShown(other) &&
    !other.matches(':disabled');
  return [...(scrollerOf(element)?.querySelectorAll(CSS.escape(element.localName)) ?? [])].filter(isItem);
}

/** The element behind each clickable, found by its box. A button within an anchor stands for that anchor. */
function elementsOf(clickables: Clickable[]): Map<Element, Clickable> {
  const byBox = Map.groupBy(document.querySelectorAll('body *'), (element) => boxKey(centredBox(element)));
  const found = new Map<Element, Clickable>();
  for (const clickable of clickables) {
    const alike = (byBox.get(boxKey(clickable)) ?? []).filter(isShown);
    const onTop = alike.filter((element) => element.contains(hitAt(element) ?? element));
    const element = onTop.find((each) => each.matches('a, button, select, input')) ?? onTop.at(-1) ?? alike.at(-1);
    if (element) found.set(element.closest('a[href]') ?? element, clickable);
  }
  return found;
}

export function describeLinks(clickables: Clickable[]): Link[] {
  const surveyed = elementsOf(clickables);
  const listed = new Set([...surveyed.keys()].flatMap((element) => [element, ...itemsBeside(element)]));
  const all = [...document.querySelectorAll('body *')].filter(
    (element) => listed.has(element) || (element.matches('a[href]') && isShown(element)),
  );
  // A framework listens on its root, and a list for its items. A click in the middle of either is a click on anything.
  const delegates = (element: Element): boolean =>
    !element.matches('a, button, [role=button], [role=link]') &&
    all.filter((other) => other !== element && element.contains(other)).length > 1;
  const elements = all.filter((element) => !leadsAway(element) && !delegates(element)).slice(0, MAX_LINKS);
  const names = new Map(
    [...Map.groupBy(elements, listKeyOf).values()].flatMap((list) =>
      namesOf(list).map((name, index) => [list[index], name] as const),
    ),
  );
  return elements
    .map((element) => ({
      selector: selectorOf(element),
      text: textOf(element),
      name: names.get(element) ?? '',
      href: element instanceof HTMLAnchorElement && element.origin === location.origin ? element.href : undefined,
      listKey: listKeyOf(element),
      floats: floats(element),
      takesText: !!surveyed.get(element)?.takesText,
      options: surveyed.get(element)?.options,
      chosen: element instanceof HTMLSelectElement ? element.selectedOptions[0]?.text : undefined,
    }))
    .filter(({ text, href }) => !RISKY.test(`${text} ${href}`));
}

export function unfocusLink(): void {
  const { activeElement } = document;
  if (activeElement instanceof HTMLElement && activeElement.matches('a, button')) activeElement.blur();
}
