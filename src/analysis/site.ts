import type { Position, SourceSite } from '../model/source.ts';
import { ownerOf } from './ownership.ts';

const CONTEXT_LINES = 2;
const LINE_WIDTH = 120;

function codeFrame(text: string, { line, column }: Position): SourceSite['frame'] {
  const lines = text.split(/\r?\n/, line + CONTEXT_LINES);
  const own = lines[line - 1] ?? '';
  if (own.length > LINE_WIDTH * 2) {
    const from = Math.max(0, column - 1 - LINE_WIDTH / 3);
    return [{ line, text: `${from > 0 ? '…' : ''}${own.slice(from, from + LINE_WIDTH)}…` }];
  }
  const first = Math.max(1, line - CONTEXT_LINES);
  return lines.slice(first - 1).map((each, index) => ({ line: first + index, text: each.slice(0, LINE_WIDTH * 2) }));
}

/** A position in a file, with its owner and the lines around it. */
export const siteIn = (file: string, { line, column }: Position, text: string | undefined): SourceSite => ({
  file,
  line,
  column,
  ...ownerOf(file),
  frame: text ? codeFrame(text, { line, column }) : [],
});
