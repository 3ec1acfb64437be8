import type { Door } from '../../model/calls/ledger.ts';

const DOORS = 'a[href], button, [role=button], [role=link], [role=tab], [onclick], input[type=button]';
/** The elements that a framework may have made clickable with no markup to show for it. */
const CARDS = 'li, article, figure, div, img, span';
/** Never pressed unasked, whatever they seem to lead to. */
const RISKY = /log.?(out|off)|sign.?(out|off)|delete|unsubscribe|\bbuy\b/i;
const MAX_DOORS = 200;
const MAX_TEXT = 80;

export function isShown(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

const isUnique = (selector: string): boolean => document.querySelectorAll(selector).length === 1;

/** A selector that finds the same door after the page has drawn it anew. */
function selectorOf(element: Element): string {
  const tag = element.localName;
  // Frameworks make up ids such as `:r1:` and `_r_1_`, which change from one mount to the next.
  const byId = /^[a-z][\w-]*$/i.test(element.id) ? [`#${element.id}`] : [];
  const byAttribute = [...element.attributes]
    // A semicolon would end the step in which the selector is written.
    .filter(({ name, value }) => /^(href|aria-label|data-[\w-]+)$/.test(name) && /^[^;"\\\n]{1,120}$/.test(value))
    .map(({ name, value }) => `${tag}[${name}="${value}"]`);
  const byClass = [...element.classList].map((name) => `${tag}.${CSS.escape(name)}`);
  const short = [...byId, ...byAttribute, ...byClass].find(isUnique);
  if (short || element === document.body || !element.parentElement) return short ?? tag;
  const position = [...element.parentElement.children].filter(({ localName }) => localName === tag).indexOf(element);
  return `${selectorOf(element.parentElement)} > ${CSS.escape(tag)}:nth-of-type(${position + 1})`;
}

function textOf(element: Element): string {
  const heading = element.querySelector('h1, h2, h3, h4, strong, b');
  const candidates = [
    element.getAttribute('aria-label'),
    heading?.textContent,
    ...[...element.childNodes].map(({ textContent }) => textContent),
    element.getAttribute('title'),
    element.getAttribute('value'),
    (element.querySelector('img') ?? element).getAttribute('alt'),
  ];
  return (candidates.find((text) => text?.trim()) ?? '').trim().slice(0, MAX_TEXT);
}

const familyOf = (element: Element | null): string =>
  element ? `${familyOf(element.parentElement)} ${element.localName}` : '';

function isCard(element: Element): boolean {
  const points = (node: Element | null) => node !== null && getComputedStyle(node).cursor === 'pointer';
  return points(element) && !points(element.parentElement) && !element.querySelector(`${DOORS}, canvas`);
}

/** Leads to another site, another tab or a download. */
const leadsAway = (link: HTMLAnchorElement): boolean =>
  link.protocol !== 'javascript:' &&
  (link.origin !== location.origin || link.target === '_blank' || link.hasAttribute('download'));

/** The links and buttons on show that stay on this site. */
export function findDoors(): Door[] {
  return [...document.querySelectorAll(`${DOORS}, ${CARDS}`)]
    .filter((element) => (element.matches(DOORS) || isCard(element)) && isShown(element))
    .filter((element) => !element.matches(':disabled') && !(element instanceof HTMLAnchorElement && leadsAway(element)))
    .slice(0, MAX_DOORS)
    .map((element) => ({
      selector: selectorOf(element),
      text: textOf(element),
      href: element instanceof HTMLAnchorElement && element.origin === location.origin ? element.href : undefined,
      family: familyOf(element),
    }))
    .filter(({ text, href }) => !RISKY.test(`${text} ${href}`));
}

export function unfocusDoor(): void {
  const { activeElement } = document;
  if (activeElement instanceof HTMLElement && activeElement.matches('a, button')) activeElement.blur();
}
