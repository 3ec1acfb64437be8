import { type ParserPlugin, parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import { Parser } from 'htmlparser2';
import { positionAt } from '../model/source.ts';

export type { Node, Program };

/** JSX and TypeScript's `<T>value` cannot be read together. */
const DIALECTS: ParserPlugin[][] = [
  ['jsx'],
  ['jsx', 'typescript', 'decorators-legacy'],
  ['typescript', 'decorators-legacy'],
];
const SCRIPT_TYPE = /^(module|(text|application)\/(java|ecma|type)script)?$/i;

/** The tree of a script, in JavaScript or TypeScript. With `from` and `to`, of that part of the text, at its offsets in the whole. */
export function parseCode(text: string, from = 0, to = text.length): Program | undefined {
  const { line, column } = positionAt(text, from);
  const options = {
    sourceType: 'unambiguous',
    allowReturnOutsideFunction: true,
    allowUndeclaredExports: true,
    attachComment: false,
    startIndex: from,
    startLine: line,
    startColumn: column - 1,
  } as const;
  for (const plugins of DIALECTS) {
    try {
      return parse(text.slice(from, to), { ...options, plugins }).program;
    } catch {
      // It may be in the next dialect.
    }
  }
  return undefined;
}

/** The trees of the scripts in a page, or in a Vue or Svelte component. */
export function parsePage(text: string): Program[] {
  const programs: (Program | undefined)[] = [];
  let from: number | undefined;
  const parser = new Parser({
    onopentag(name, { type = '' }) {
      from = name === 'script' && SCRIPT_TYPE.test(type) ? parser.endIndex + 1 : undefined;
    },
    onclosetag() {
      if (from !== undefined) programs.push(parseCode(text, from, Math.max(from, parser.startIndex)));
      from = undefined;
    },
  });
  parser.end(text);
  return programs.filter((program) => !!program);
}

/** The trees of a file of either sort. No script begins with a tag. */
export const parseFile = (text: string): Program[] =>
  /^\s*</.test(text) ? parsePage(text) : [parseCode(text)].filter((program) => !!program);

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

/** Visits a tree from the top, with each node's ancestors, the nearest last. `visit` returns false to leave out what is below. */
export function walk(
  node: Node,
  visit: (node: Node, ancestors: readonly Node[]) => unknown,
  ancestors: Node[] = [],
): void {
  if (visit(node, ancestors) === false) return;
  ancestors.push(node);
  for (const value of Object.values(node)) {
    if (isNode(value)) walk(value, visit, ancestors);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) walk(item, visit, ancestors);
  }
  ancestors.pop();
}
