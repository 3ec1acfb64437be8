import { secrecyOf } from '../../model/secret-parameters.ts';

/** A class or an attribute that comes and goes with the pointer, the focus or the user's choice. */
const PASSING = /active|hover|focus|selected|current|highlight|checked|\bopen|data-state/i;
/** A class that a build made up, and that the next build will change. */
const HASHED = /[-_](?=[a-z]*\d)[a-z\d]{5,}$/i;

const isUnique = (selector: string): boolean => document.querySelectorAll(selector).length === 1;

/** A step that named a token could not be shown, and would stop working with the next one. */
const holdsSecret = (address: string): boolean =>
  [...address.matchAll(/[?#&]([^?#&=]+)=([^&#]+)/g)].some(([, name = '', value = '']) => secrecyOf(name, value));

/** A selector that finds the same element after the page has drawn it anew. */
export function selectorOf(element: Element): string {
  const tag = element.localName;
  // Frameworks make up ids such as `:r1:` and `radix-_r_1_`, which change from one mount to the next.
  const byId = /^[a-z][\w-]*$/i.test(element.id) && !/_r_/i.test(element.id) ? [`#${element.id}`] : [];
  const byAttribute = [...element.attributes]
    .filter(({ name }) => /^(href|aria-label|data-[\w-]+)$/.test(name) && !PASSING.test(name))
    // A semicolon would end the step in which the selector is written.
    .filter(({ value }) => /^[^;"\\\n]{1,120}$/.test(value) && !holdsSecret(value))
    .map(({ name, value }) => `${tag}[${name}="${value}"]`);
  const byClass = [...element.classList]
    .filter((name) => /^[a-z][\w-]*$/i.test(name) && !PASSING.test(name) && !HASHED.test(name))
    .map((name) => `${tag}.${name}`);
  const short = [...byId, ...byAttribute, ...byClass].find(isUnique);
  if (short || element === document.body || !element.parentElement) return short ?? tag;
  const position = [...element.parentElement.children].filter(({ localName }) => localName === tag).indexOf(element);
  return `${selectorOf(element.parentElement)} > ${CSS.escape(tag)}:nth-of-type(${position + 1})`;
}
