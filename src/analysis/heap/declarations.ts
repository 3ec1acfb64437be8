import { type Position, positionAt } from '../../model/source.ts';

const escaped = (name: string): string => name.replace(/[^\w]/g, '\\$&');

function positions(text: string, pattern: string): Position[] {
  return [...text.matchAll(new RegExp(pattern, 'g'))].slice(0, 200).map(({ index }) => positionAt(text, index));
}

/** Where a script declares a variable, else where it assigns it: minifiers join declarations with commas. */
export function declarationsOf(text: string, name: string): Position[] {
  const word = `${escaped(name)}(?![\\w$])`;
  const declared = positions(text, String.raw`(?<=\b(?:var|let|const|class|function)\s+)${word}`);
  if (declared.length > 0) return declared;
  return positions(text, String.raw`(?<=^|[^\w$.]|\b(?:window|self|globalThis)\.)${word}(?=\s*(?:\?\?|\|\|)?=[^=>])`);
}

/** Where a script adds to a collection of that name. */
export const additionsTo = (text: string, name: string): Position[] =>
  positions(
    text,
    String.raw`(?<![\w$])${escaped(name)}(?=\??\.(?:push|unshift|add|set)\(|\[[^\]\n]*\]\s*(?:\?\?|\|\|)?=[^=]|\s*\+=)`,
  );

/** Of several declarations, a function sees the last one before it, unless all come after it. */
export const nearest = (candidates: Position[], to: Position | undefined): Position | undefined =>
  (to && candidates.findLast(({ line, column }) => line < to.line || (line === to.line && column < to.column))) ??
  candidates[0];
