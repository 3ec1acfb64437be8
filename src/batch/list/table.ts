import { parse } from 'csv-parse/sync';
import { messageOf } from '../../model/errors.ts';
import { type Column, columnOf, type Row, refuse, toRow } from './row.ts';

interface Line {
  cells: string[];
  place: string;
}

const DELIMITERS = ['\t', ',', ';', '|'];
/** A header further down than this is not looked for. */
const MAX_TITLE_LINES = 20;

function split(text: string, delimiter: string | string[], source: string): Line[] {
  const lines: Line[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(record: string[], context) {
        const cells = record.map((cell) => cell.trim());
        if (cells.some(Boolean)) lines.push({ cells, place: `${source}, line ${context.lines}` });
        return null;
      },
    });
  } catch (error) {
    refuse(source, messageOf(error));
  }
  return lines;
}

const isComment = ([first = '', ...rest]: string[]): boolean => first.startsWith('#') && !rest.some(Boolean);

/** The delimiter and line that give the most known headings, among them one for the targets. */
function findHeader(lines: string[]): { delimiter: string; index: number; headings: string[] } | undefined {
  const candidates = lines.slice(0, MAX_TITLE_LINES).flatMap((line, index) =>
    DELIMITERS.map((delimiter) => {
      const headings = line.split(delimiter).map((cell) => cell.trim().replace(/^"|"$/g, ''));
      return { delimiter, index, headings, columns: headings.flatMap((heading) => columnOf(heading) ?? []) };
    }),
  );
  const best = (wanted: Column) =>
    candidates.filter(({ columns }) => columns.includes(wanted)).sort((a, b) => b.columns.length - a.columns.length)[0];
  return best('target') ?? best('game');
}

function withoutHeader(lines: string[], source: string, isTable: boolean): Row[] {
  const text = lines.map((line) => line.replace(/^\s*#.*/, '')).join('\n');
  return split(text, isTable ? DELIMITERS : '\t', source).map(({ cells, place }) => {
    const [target = '', ...more] = cells.filter(Boolean);
    if (more.length > 0 || /^https?:\/\/\S*\s/i.test(target)) {
      refuse(
        place,
        'there is more than a target here, and no header says what. Start the list with "target,name,start".',
      );
    }
    return { target, options: {}, place };
  });
}

/** A list with a header, or one target a line. In a table (`isTable`), a comma or a semicolon always ends a cell. */
export function parseTable(written: string, source: string, isTable: boolean): Row[] {
  const lines = written.split(/\r\n?|\n/);
  const header = findHeader(lines);
  if (!header) return withoutHeader(lines, source, isTable);
  const { delimiter, index } = header;
  const body = lines.map((line, at) => (at < index ? '' : line)).join('\n');
  const [{ cells: headings } = { cells: header.headings }, ...rows] = split(body, delimiter, source);
  return rows
    .filter(({ cells }) => cells.join() !== headings.join() && !isComment(cells))
    .map(({ cells, place }) => {
      if (cells.slice(headings.length).some(Boolean)) {
        refuse(place, `there are more cells than headings. Put quotes around a cell that holds "${delimiter}".`);
      }
      return toRow(headings, cells, place);
    });
}
