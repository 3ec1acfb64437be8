import { createReadStream, existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { isIndex, isPage } from '../target/find-page.ts';
import { isHidden, isWithin, listPaths } from '../target/list-files.ts';
import { isZip } from '../target/parse-target.ts';
import { isBatchFolder } from './folder.ts';
import { MAX_LIST_BYTES, readList } from './list/read-list.ts';
import { type Row, refuse } from './list/row.ts';

/** These cannot be opened, but they are submissions: each gets a row that says so. */
const OTHER_ARCHIVE = /\.(rar|7z|tar|tgz|tar\.gz)$/i;
const LIST = /\.(txt|csv|tsv|json)$/i;

const statOf = (path: string) => (existsSync(path) ? statSync(path) : undefined);
const rowOf = (target: string): Row => ({ target, options: {}, place: target });
const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** A folder with an index page is one game. Without one it holds games, if it has ZIPs or is all that was given. */
async function gamesIn(folder: string, isOnlyInput: boolean, out: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => !isHidden(name) && name !== 'node_modules').sort(naturally);
  if (names.some(isIndex) || !(isOnlyInput || names.some(isZip))) return [folder];
  const games: string[] = [];
  for (const path of names.map((name) => join(folder, name))) {
    if (!statOf(path)?.isDirectory()) {
      if (isZip(path) || isPage(path) || OTHER_ARCHIVE.test(path)) games.push(path);
    } else if (!isBatchFolder(path) && !isWithin(resolve(path), resolve(out))) {
      // Beside loose pages, a folder with no page holds their scripts or pictures.
      if (!names.some(isPage) || (await listPaths(path)).some(isPage)) games.push(path);
    }
  }
  if (games.length === 0) refuse(folder, 'it holds no ZIP, folder or HTML file.');
  return games;
}

/** A list's paths start from the list's own folder, with either kind of slash. */
function anchor(target: string, listFolder: string): string {
  const path = target.replaceAll('\\', '/');
  const anchored = isAbsolute(path) ? path : join(listFolder, path);
  return existsSync(anchored.replace(/[?#].*|(?<=\.zip)\/.*/i, '')) || existsSync(anchored) ? anchored : target;
}

async function rowsOf(input: string, isOnlyInput: boolean, out: string): Promise<Row[]> {
  if (input === '-') return readList(await buffer(process.stdin), 'stdin');
  const stats = statOf(input);
  if (stats?.isDirectory()) return (await gamesIn(input, isOnlyInput, out)).map(rowOf);
  if (!stats && LIST.test(input) && !input.includes('://')) refuse(input, 'there is no such list.');
  if (!stats || isZip(input) || isPage(input) || OTHER_ARCHIVE.test(input)) return [rowOf(input)];
  const rows = readList(await buffer(createReadStream(input, { end: MAX_LIST_BYTES })), input);
  return rows.map((row) => ({ ...row, target: anchor(row.target, dirname(input)) }));
}

/** The games that the command's arguments stand for, in order. `out` is never taken for a game. */
export async function gatherRows(inputs: string[], out: string): Promise<Row[]> {
  return (await Promise.all(inputs.map((input) => rowsOf(input, inputs.length === 1, out)))).flat();
}
