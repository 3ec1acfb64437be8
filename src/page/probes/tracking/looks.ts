/** Random colours and sizes would otherwise make looks without end. Later ones share the first id. */
const MAX_LOOKS = 4000;
const MAX_LABEL = 40;
const MAX_TEXTS = 60;

/** `12`, `1,200.5`, `1:05`. */
export const NUMERAL = /\d+(?:[.,:]\d+)*/g;

const names = ['shape'];
const ids = new Map<string, number>();
const labels = new WeakMap<object, string>();

/** A small number for a look, so that the probes write no strings while the game draws. */
export function lookId(name: string): number {
  let id = ids.get(name);
  if (id === undefined) {
    if (names.length >= MAX_LOOKS) return 0;
    id = names.push(name) - 1;
    ids.set(name, id);
  }
  return id;
}

export const lookName = (id: number): string => names[id] as string;

const texts = new Map<string, string>();

/** A score keeps its look when its digits change. */
export const lookOfText = (text: string): string => `text "${text.slice(0, MAX_LABEL).replace(NUMERAL, '#').trim()}"`;

/** Also keeps the text, as the latest of its look. */
export function textLook(text: string): string {
  const look = lookOfText(text);
  if (texts.size >= MAX_TEXTS && !texts.has(look)) texts.delete(texts.keys().next().value as string);
  texts.set(look, text);
  return look;
}

/** The latest text of each look. */
export const writtenTexts = (): string[] => [...texts.values()].map((text) => text.slice(0, 3 * MAX_LABEL));

/** Engines draw a word on a canvas of its own, then use that canvas as a sprite. */
export function labelCanvas(canvas: object, text: string): void {
  labels.set(canvas, textLook(text));
}

/** The latest text on a small canvas, without its numbers. */
export const writingOn = (canvas: object): string => labels.get(canvas)?.replace(/^text /, '') ?? '';

export function imageLabel(image: object): string {
  const label = labels.get(image);
  if (label !== undefined) return label;
  const { src, getContext } = image as { src?: unknown; getContext?: unknown };
  const file = typeof src === 'string' && /^https?:/.test(src) && src.split(/[?#]/)[0]?.split('/').pop();
  return file ? file.slice(-MAX_LABEL) : getContext ? 'canvas' : 'image';
}
