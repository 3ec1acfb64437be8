import { Chalk, type ChalkInstance, supportsColor } from 'chalk';
import Table from 'cli-table3';
import wrapAnsi, { type Options } from 'wrap-ansi';
import type { Verdict } from '../../model/result.ts';
import { MARKS } from '../outline.ts';
import { clip, oneLine } from '../plain-text.ts';

export interface Screen {
  width: number;
  paint: ChalkInstance;
}

const NAME_WIDTHS = [60, 44, 32, 24];

const COLOURS = {
  fail: 'red',
  error: 'magenta',
  warn: 'yellow',
  inconclusive: 'cyan',
  pass: 'green',
  skipped: 'gray',
} as const;

export function stdoutScreen(): Screen {
  const columns = process.stdout.columns || Number(process.env.COLUMNS) || 100;
  // Chalk itself does not read NO_COLOR.
  const level = process.env.NO_COLOR || !supportsColor ? 0 : 1;
  return { width: Math.max(24, Math.min(columns, 110)), paint: new Chalk({ level }) };
}

export const tint = (verdict: Verdict, { paint }: Screen): ChalkInstance => paint[COLOURS[verdict]];

export const badge = (verdict: Verdict, screen: Screen): string =>
  tint(verdict, screen)(`${MARKS[verdict]} ${verdict}`);

export const wrap = (text: string, width: number, indent = 0, options?: Options): string[] =>
  wrapAnsi(text, width - indent, { hard: true, ...options })
    .split('\n')
    .map((line) => ' '.repeat(indent) + line);

/** It keeps every space. */
export const wrapCode = (text: string, width: number, indent: number): string[] =>
  wrap(text, width, indent, { trim: false, wordWrap: false });

/** Text beside a label that is `labelWidth` wide, or below it where the screen is narrow. */
export function hanging(label: string, labelWidth: number, text: string, { width }: Screen): string[] {
  const prose = clip(oneLine(text));
  if (width - labelWidth < 30) return [...wrap(label.trimEnd(), width), ...wrap(prose, width, 4)];
  const [first = '', ...rest] = wrap(prose, width, labelWidth);
  return [label + first.slice(labelWidth), ...rest];
}

export const ruledTable = (columns: string[], { paint }: Screen): Table.Table =>
  new Table({
    head: columns.map((column) => paint.bold(oneLine(column))),
    style: { head: [], border: [], compact: true },
  });

/** A ruled table, with names and margins on more lines if need be, or a list of its rows where it does not fit. */
export function table(columns: string[], rows: string[][], screen: Screen): string[] {
  const tidy = rows.map((row) => row.map((cell) => clip(oneLine(cell), 60)));
  const folded = NAME_WIDTHS.map((width) =>
    tidy.map(([first = '', ...cells]) => [
      wrap(first, width).join('\n'),
      ...cells.map((cell) => cell.replace(' ±', '\n±')),
    ]),
  );
  for (const cells of [tidy, ...folded]) {
    const ruled = ruledTable(columns, screen);
    ruled.push(...cells);
    if (ruled.width <= screen.width) return ruled.toString().split('\n');
  }
  return rows.flatMap(([first, ...cells]) => {
    const facts = cells.map((cell, index) => `${columns[index + 1]} ${cell}`).join(', ');
    return wrap(clip(oneLine(`${first}: ${facts}`)), screen.width, 2);
  });
}
