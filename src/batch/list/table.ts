import { parse } from 'csv-parse/sync';
import { messageOf } from '../../model/errors.ts';
import {
  cellsOf,
  DELIMITERS,
  type Exists,
  findHeader,
  type Header,
  isComment,
  isTable,
  mayBeTarget,
} from './header.ts';
import { type Row, refuse, toRow } from './row.ts';

interface Line {
  cells: string[];
  place: string;
}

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

const refuseQuote = (place: string, swallowed: string): never =>
  refuse(place, `a quote that opens further up runs over "${swallowed}" to here. Remove it, or close it on its line.`);

/** A cell may hold several lines, as a spreadsheet's does, but not other games' rows. */
function refuseSwallowedRows({ cells, place }: Line, delimiter: string, exists: Exists): void {
  const inner = cells.filter((cell) => cell.includes('\n')).flatMap((cell) => cell.split('\n'));
  const row = inner.find(
    (line) => line.includes(delimiter) && cellsOf(line, delimiter).some((cell) => mayBeTarget(cell, exists)),
  );
  if (row) refuseQuote(place, row);
}

function withoutHeader(lines: string[], source: string, exists: Exists): Row[] {
  const text = lines.map((line) => (isComment(line, exists) ? '' : line)).join('\n');
  // In a table, a comma or a semicolon always ends a cell.
  return split(text, isTable(source) ? DELIMITERS : '\t', source).map(({ cells, place }) => {
    const [target = '', ...more] = cells.filter(Boolean);
    if (more.length > 0 || /^https?:\/\/\S*[^\S\n]/i.test(target)) {
      refuse(
        place,
        'there is more than a target here, and no header says what. Start the list with "target,name,start".',
      );
    }
    return { target, options: {}, place };
  });
}

function withHeader(lines: string[], header: Header, source: string, exists: Exists): Row[] {
  const { delimiter, index } = header;
  const body = lines.map((line, at) => (at < index ? '' : line)).join('\n');
  const records = split(body, delimiter, source);
  for (const record of records) refuseSwallowedRows(record, delimiter, exists);
  const [{ cells: headings } = { cells: header.headings }, ...rows] = records;
  const isRemark = ([first = '', ...rest]: string[]) => isComment(first, exists) && !rest.some(Boolean);
  return rows
    .filter(({ cells }) => cells.join() !== headings.join() && !isRemark(cells))
    .map(({ cells, place }) => {
      if (cells.slice(headings.length).some(Boolean)) {
        refuse(place, `there are more cells than headings. Put quotes around a cell that holds "${delimiter}".`);
      }
      return toRow(headings, cells, place);
    });
}

/** A list with a header, or one target a line. */
export function parseTable(written: string, source: string, exists: Exists): Row[] {
  const lines = written.split(/\r\n?|\n/);
  const header = findHeader(lines, source, exists);
  const rows = header ? withHeader(lines, header, source, exists) : withoutHeader(lines, source, exists);
  const broken = rows.find(({ target }) => target.includes('\n'));
  if (broken) refuseQuote(broken.place, broken.target.split('\n')[1] ?? '');
  return rows;
}
