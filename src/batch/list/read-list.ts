import { isUtf8 } from 'node:buffer';
import { messageOf } from '../../model/errors.ts';
import { columnOf, type Row, refuse, toRow } from './row.ts';
import { parseTable } from './table.ts';

export const MAX_LIST_BYTES = 16 * 2 ** 20;

function decode(bytes: Uint8Array, source: string): string {
  if (bytes.length > MAX_LIST_BYTES) refuse(source, `a list can have at most ${MAX_LIST_BYTES / 2 ** 20} MiB.`);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    refuse(source, 'this is not UTF-8 text. Save it as "CSV UTF-8", or as plain text in UTF-8.');
  }
  return new TextDecoder().decode(bytes);
}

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
function parseJson(text: string, source: string): Row[] {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    refuse(source, `this is not JSON (${messageOf(error)}).`);
  }
  const [entries, ...others] = Array.isArray(data) ? [data] : Object.values(data ?? {}).filter(Array.isArray);
  if (!entries || others.length > 0) refuse(source, 'give one array of targets, or of { "target", "name", "start" }.');
  return entries.map((entry, index) => jsonRow(entry, `${source}, entry ${index + 1}`));
}

/** The games in a text, CSV or JSON list. `source` is its file name. */
export function readList(bytes: Uint8Array, source: string): Row[] {
  const text = decode(bytes, source);
  const isJson = /\.json$/i.test(source) || /^\s*(\{|\[\s*["{\]])/.test(text);
  const rows = isJson ? parseJson(text, source) : parseTable(text, source, /\.[ct]sv$/i.test(source));
  if (rows.length === 0) refuse(source, 'it lists no game.');
  return rows;
}
