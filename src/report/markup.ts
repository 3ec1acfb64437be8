import { plainText } from './plain-text.ts';

/** HTML or XML that is safe to put into more of it. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | null | undefined | Part[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function write(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(write).join('');
  if (part === false || part === null || part === undefined) return '';
  return plainText(String(part)).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}

/** A template in which every value is text, unless it is markup made here. Quote each attribute. */
export const html = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((text, index) => text + write(parts[index])).join(''));

export const xml = html;
