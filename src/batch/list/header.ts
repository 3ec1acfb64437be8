import { type Column, columnOf, refuse } from './row.ts';

/** Whether a file or folder of that name lies beside the list. */
export type Exists = (path: string) => boolean;

export interface Header {
  delimiter: string;
  index: number;
  headings: string[];
}

export const DELIMITERS = ['\t', ',', ';', '|'];
/** A header further down than this is not looked for. */
const MAX_TITLE_LINES = 20;
const TARGET =
  /^(https?|file):\/\/\S+$|\.(zip|html?)([?#/]\S*)?$|^(localhost|[\w-]+(\.[\w-]+)*\.[a-z]{2,})(:\d+)?\/\S*$|^[a-z][\w.-]*:\d{2,5}$/i;

export const isTable = (source: string): boolean => /\.[ct]sv$/i.test(source);

export const cellsOf = (line: string, delimiter: string): string[] =>
  line.split(delimiter).map((cell) => cell.trim().replace(/^"|"$/g, ''));

export const mayBeTarget = (text: string, exists: Exists): boolean =>
  /[\p{L}\p{N}]/u.test(text) && (TARGET.test(text) || exists(text));

export const isComment = (line: string, exists: Exists): boolean => /^\s*#/.test(line) && !exists(line.trim());

/** A lone word such as `build` is also a folder's name. It heads a list only below prose, and if no such folder is there. */
function isLoneHeading(word: string, above: string[], source: string, exists: Exists): boolean {
  // In a text list, a build that is missing must get a row that says so.
  if (columnOf(word) === 'game' && !isTable(source)) return false;
  return !exists(word) && above.every((line) => /\s|^sep=/.test(line.trim()) && !mayBeTarget(line.trim(), exists));
}

/** The delimiter and line that give the most known headings, among them one for the targets. */
export function findHeader(lines: string[], source: string, exists: Exists): Header | undefined {
  const isContent = (line: string) => /[^\s,;|]/.test(line) && !isComment(line, exists);
  const candidates = lines.slice(0, MAX_TITLE_LINES).flatMap((line, index) =>
    DELIMITERS.flatMap((delimiter) => {
      const headings = cellsOf(line, delimiter);
      const columns = headings.flatMap((heading) => columnOf(heading) ?? []);
      const [first = '', ...more] = headings.filter(Boolean);
      if (columns.length === 0 || exists(line.trim())) return [];
      const isHeader =
        more.length === 0
          ? isLoneHeading(first, lines.slice(0, index).filter(isContent), source, exists)
          : !headings.some((heading) => TARGET.test(heading));
      return isHeader ? [{ delimiter, index, headings, columns }] : [];
    }),
  );
  const best = (wanted: Column) =>
    candidates.filter(({ columns }) => columns.includes(wanted)).sort((a, b) => b.columns.length - a.columns.length)[0];
  const header = best('target') ?? best('game');
  for (const [index, line] of lines.slice(0, header?.index ?? 0).entries()) {
    const target = isContent(line) && cellsOf(line, header?.delimiter ?? '').find((cell) => mayBeTarget(cell, exists));
    if (target) {
      const advice = 'Move it below the header, or start its line with # if it is no game.';
      refuse(`${source}, line ${index + 1}`, `"${target}" could be a game, but it is above the header. ${advice}`);
    }
  }
  return header;
}
