import { createReadStream, existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../files/decode-text.ts';
import { REPORT_FILE } from '../report/batch/summary.ts';
import { RUN_FILE } from '../run/output/output-files.ts';
import { isIndex, isPage } from '../target/find-page.ts';
import { isHidden, isWithin, listPaths } from '../target/list-files.ts';
import { isZip } from '../target/parse-target.ts';
import { isBatchFile, isBatchFolder } from './folder.ts';
import { isGameFile } from './game-files.ts';
import { readList } from './list/read-list.ts';
import { type Row, refuse } from './list/row.ts';

/** These cannot be opened, but they are submissions: each gets a row that says so. */
const OTHER_ARCHIVE = /\.(rar|7z|tar|tgz|tar\.gz)$/i;
const LIST = /\.(txt|csv|tsv|json)$/i;

const MAX_LIST_BYTES = 16 * 2 ** 20;

const statOf = (path: string) => (existsSync(path) ? statSync(path) : undefined);
const rowOf = (target: string): Row => ({ target, options: {}, place: target });
const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** A folder on the way to `out` is a game all the same if it has a page of its own. */
async function holdsOnlyReports(folder: string, out: string): Promise<boolean> {
  const names = await readdir(folder).catch((): string[] => []);
  if (isBatchFolder(folder) || (names.includes(RUN_FILE) && names.every(isGameFile))) return true;
  if (!isWithin(resolve(folder), resolve(out))) return false;
  const pages = (await listPaths(folder)).filter(isPage).map((page) => resolve(folder, page));
  return pages.every((page) => isBatchFolder(dirname(page)) || basename(page) === REPORT_FILE);
}

/** A folder with an index page is one game. Without one it holds games, if it has ZIPs or is all that was given. */
async function gamesIn(folder: string, isOnlyInput: boolean, out: string): Promise<string[]> {
  const isOutput = isBatchFolder(folder) ? isBatchFile : () => false;
  const names = (await readdir(folder))
    .filter((name) => !isHidden(name) && name !== 'node_modules' && !isOutput(name))
    .sort(naturally);
  if (names.some(isIndex) || !(isOnlyInput || names.some(isZip))) return [folder];
  const games: string[] = [];
  for (const path of names.map((name) => join(folder, name))) {
    if (!statOf(path)?.isDirectory()) {
      if (isZip(path) || isPage(path) || OTHER_ARCHIVE.test(path)) games.push(path);
    } else if (!(await holdsOnlyReports(path, out))) {
      // Beside loose pages, a folder with no page holds their scripts or pictures.
      if (!names.some(isPage) || (await listPaths(path)).some(isPage)) games.push(path);
    }
  }
  if (games.length === 0) refuse(folder, 'it holds no ZIP, folder or HTML file.');
  return games;
}

/** A list's paths start from the list's own folder, with either kind of slash, and accents composed or not. */
function pathIn(listFolder: string, target: string): string | undefined {
  return [target, target.normalize('NFC'), target.normalize('NFD')]
    .map((spelling) => spelling.replaceAll('\\', '/'))
    .map((path) => (isAbsolute(path) ? path : join(listFolder, path)))
    .find((path) => existsSync(path) || existsSync(path.replace(/(?<=[^/])[?#].*|(?<=\.zip)\/.*/i, '')));
}

async function rowsIn(bytes: Uint8Array, source: string, listFolder: string): Promise<Row[]> {
  if (bytes.length > MAX_LIST_BYTES) refuse(source, `a list can have at most ${MAX_LIST_BYTES / 2 ** 20} MiB.`);
  const exists = (text: string) => pathIn(listFolder, text) !== undefined;
  const rows = readList(await decodeText(bytes, source), source, exists);
  return rows.map((row) => ({ ...row, target: pathIn(listFolder, row.target) ?? row.target }));
}

async function rowsOf(input: string, isOnlyInput: boolean, out: string): Promise<Row[]> {
  if (input === '-') return rowsIn(await buffer(process.stdin), 'stdin', '.');
  const stats = statOf(input);
  if (stats?.isDirectory()) return (await gamesIn(input, isOnlyInput, out)).map(rowOf);
  if (!stats && LIST.test(input) && !input.includes('://')) refuse(input, 'there is no such list.');
  if (!stats || isZip(input) || isPage(input) || OTHER_ARCHIVE.test(input)) return [rowOf(input)];
  return rowsIn(await buffer(createReadStream(input, { end: MAX_LIST_BYTES })), input, dirname(input));
}

/** The games that the command's arguments stand for, in order. `out` is never taken for a game. */
export async function collectRows(inputs: string[], out: string): Promise<Row[]> {
  return (await Promise.all(inputs.map((input) => rowsOf(input, inputs.length === 1, out)))).flat();
}
