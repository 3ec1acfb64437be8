const HEADINGS = 'h1, h2, h3, h4, h5, h6';
const MAX_TEXT = 80;

const labelsOf = (element: Element): (string | null)[] => [
  element.getAttribute('title'),
  element.getAttribute('value'),
  (element.querySelector('img') ?? element).getAttribute('alt'),
];

/** Baselines name a hub's games by this text, so it must stay as it is. */
export function textOf(element: Element): string {
  const candidates = [
    element.getAttribute('aria-label'),
    element.querySelector('h1, h2, h3, h4, strong, b')?.textContent,
    ...[...element.childNodes].map(({ textContent }) => textContent),
    ...labelsOf(element),
  ];
  return (candidates.find((text) => text?.trim()) ?? '').trim().slice(0, MAX_TEXT);
}

/** The first of its headings, lines and labels that has a letter or a digit, and is not `except`. */
function titleOf(element: Element, except?: string): string {
  const candidates = [
    element.getAttribute('aria-label'),
    element.querySelector(HEADINGS)?.textContent,
    element.querySelector('strong, b')?.textContent,
    // biome-ignore lint/performance/useDomNodeTextContent: it has the line breaks that a player sees
    ...((element as HTMLElement).innerText ?? '').split('\n'),
    ...labelsOf(element),
  ];
  const titles = candidates.map((text) => (text ?? '').trim().replace(/\s+/g, ' ').slice(0, MAX_TEXT));
  return titles.find((title) => /[\p{L}\p{N}]/u.test(title) && title !== except) ?? '';
}

/** A name for each link of one list. Those that read alike, as "Play" buttons do, take their cards' titles. */
export function namesOf(list: Element[]): string[] {
  const titles = list.map((element) => titleOf(element));
  return list.map((element, index) => {
    const title = titles[index] ?? '';
    const alike = list.filter((other, at) => other !== element && titles[at] === title);
    if (alike.length === 0) return title;
    let card = element;
    while (card.parentElement && !alike.some((other) => card.parentElement?.contains(other))) card = card.parentElement;
    return titleOf(card, title);
  });
}
