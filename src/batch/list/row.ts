import { AuditError } from '../../model/errors.ts';

/** One game of a list, as it was written. */
export interface Row {
  target: string;
  name?: string;
  /** Options of this game alone. */
  options: Partial<Record<(typeof ROW_OPTIONS)[number], string>>;
  /** Where it was written, for messages. */
  place: string;
}

export type Column = 'target' | 'game' | 'name' | (typeof ROW_OPTIONS)[number];

const ROW_OPTIONS = ['start', 'mount', 'unmount', 'viewport', 'recording'] as const;
const HEADINGS: [RegExp, Column][] = [
  [/^(game|build|submission)?(target|url|link|address|zip|zipfile|file|filename|path|folder)s?$/, 'target'],
  [/^(game|build|submission)s?$/, 'game'],
  [/^(game)?(name|title)$/, 'name'],
  [/^(start|startsteps?|steps)$/, 'start'],
  [/^mount(steps)?$/, 'mount'],
  [/^unmount(steps)?$/, 'unmount'],
  [/^viewport$/, 'viewport'],
  [/^recording(file)?$/, 'recording'],
];

export function refuse(place: string, problem: string): never {
  throw new AuditError('usage', `${place}: ${problem}`);
}

/** What a heading stands for, whatever its letter case, spacing and remarks in brackets. */
export function columnOf(heading: string): Column | undefined {
  const letters = heading.toLowerCase().replace(/\(.*?\)|[\s_*:-]/g, '');
  return HEADINGS.find(([pattern]) => pattern.test(letters))?.[1];
}

/** A "game" column holds names when another column holds the targets, and targets when none does. */
export function toRow(headings: string[], cells: string[], place: string): Row {
  const columns = headings.map(columnOf);
  function cellOf(column: Column): string | undefined {
    const filled = cells.flatMap((cell, index) => (cell && columns[index] === column ? [index] : []));
    if (new Set(filled.map((index) => cells[index])).size > 1) {
      const names = filled.map((index) => `"${headings[index]}"`).join(' and ');
      refuse(place, `the columns ${names} both give the game's ${column}. Keep one, or rename the other.`);
    }
    return cells[filled[0] ?? -1];
  }
  const hasTargets = columns.includes('target');
  const target = cellOf(hasTargets ? 'target' : 'game');
  if (!target) refuse(place, `"${cells.find(Boolean) ?? ''}" has no URL or path. Fill it in, or delete the row.`);
  const options = Object.fromEntries(ROW_OPTIONS.map((key) => [key, cellOf(key)]).filter(([, value]) => value));
  const name = cellOf('name') ?? (hasTargets ? cellOf('game') : undefined);
  return { target, name: name?.normalize(), options, place };
}
