import { dirname, isAbsolute, join } from 'node:path';
import { withoutFence } from '../../files/decode-text.ts';
import { parseJson } from '../../files/files.ts';
import type { Exists } from './header.ts';
import { columnOf, type Row, refuse, toRow } from './row.ts';
import { parseTable } from './table.ts';

function jsonRow(entry: unknown, place: string): Row {
  if (typeof entry === 'string') return toRow(['target'], [entry.trim()], place);
  if (typeof entry !== 'object' || entry === null) refuse(place, 'give a target, or { "target", "name", "start" }.');
  const known = Object.entries(entry).filter(([key, value]) => columnOf(key) && value !== null);
  const [odd] = known.find(([, value]) => typeof value === 'object') ?? [];
  if (odd) refuse(place, `"${odd}" must be text.`);
  return toRow(
    known.map(([key]) => key),
    known.map(([, value]) => String(value).trim()),
    place,
  );
}

/** An array, alone or as the only array in an object, such as `{ "games": [...] }`. */
function jsonRows(data: unknown, source: string): Row[] {
  const [entries, ...others] = Array.isArray(data) ? [data] : Object.values(data ?? {}).filter(Array.isArray);
  if (!entries || others.length > 0) refuse(source, 'give one array of targets, or of { "target", "name", "start" }.');
  return entries.map((entry, index) => jsonRow(entry, `${source}, entry ${index + 1}`));
}

/** A recording's path starts from the list's folder, with either kind of slash. */
function anchor(row: Row, source: string): Row {
  const path = row.options.recording?.replaceAll('\\', '/');
  return path && !isAbsolute(path)
    ? { ...row, options: { ...row.options, recording: join(dirname(source), path) } }
    : row;
}

/** The games in a text, CSV or JSON list. `source` is its file name. */
export function readList(written: string, source: string, exists: Exists = () => false): Row[] {
  const text = withoutFence(written);
  const isJson = /\.json$/i.test(source) || /^\s*(\{|\[\s*["{\]])/.test(text);
  const rows = isJson ? jsonRows(parseJson(text, source), source) : parseTable(text, source, exists);
  if (rows.length === 0) refuse(source, 'it lists no game.');
  return rows.map((row) => anchor(row, source));
}
