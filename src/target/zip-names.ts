import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { declaredCharset } from './file-headers.ts';

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
/** What Windows writes names in, by the language that it is set to. A ZIP does not say which. */
const CODE_PAGES = ['ibm866', 'shift_jis', 'gbk', 'big5', 'euc-kr', 'windows-1251', 'windows-1252'];
const TEXT_FILE = /\.(html?|m?js|css|json|xml|txt|atlas|tmx|gltf)$/i;
const MAX_TEXT_BYTES = 32 * 2 ** 20;
const MAX_WORDS = 100;

/** macOS and many Linux tools write UTF-8 names without setting the flag that says so. */
const isUnicode = ({ generalPurposeBitFlag, fileNameRaw }: Entry): boolean =>
  !!(generalPurposeBitFlag & UTF8_FLAG) || isUtf8(fileNameRaw);

const isLegacy = (entry: Entry): boolean =>
  !isUnicode(entry) && !entry.extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);

/** With no code page it is CP437, as the format has it. */
export function pathOf(entry: Entry, codePage?: string): string {
  const { fileNameRaw, extraFields } = entry;
  const path =
    codePage && isLegacy(entry)
      ? new TextDecoder(codePage).decode(fileNameRaw).replaceAll('\\', '/')
      : yauzl.getFileNameLowLevel(isUnicode(entry) ? UTF8_FLAG : 0, fileNameRaw, extraFields, false);
  return path.normalize();
}

/** The game's code and data, with the escapes of JSON and of URLs undone. */
async function readTexts(zip: ZipFile, entries: Entry[]): Promise<string> {
  const files: Buffer[] = [];
  let leftBytes = MAX_TEXT_BYTES;
  for (const entry of entries) {
    if (!TEXT_FILE.test(pathOf(entry)) || entry.isEncrypted() || entry.uncompressedSize > leftBytes) continue;
    leftBytes -= entry.uncompressedSize;
    files.push(await buffer(await zip.openReadStreamPromise(entry)));
  }
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const declared = files.map((file) => normalizeEncoding(declaredCharset(file) ?? '')).find(Boolean) ?? undefined;
  return files
    .map((file) => legacyHookDecode(file, isUtf8(file) ? 'utf-8' : declared))
    .join('\n')
    .replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/(%[\da-f]{2})+/gi, (codes) => Buffer.from(codes.replaceAll('%', ''), 'hex').toString());
}

/** The code page in which the names of the files are most those that the game's own text has. */
export async function findCodePage(zip: ZipFile, entries: Entry[]): Promise<string | undefined> {
  const legacy = entries.filter(isLegacy);
  if (legacy.length === 0) return undefined;
  const text = await readTexts(zip, entries);
  const scored = [undefined, ...CODE_PAGES].map((codePage) => {
    // A script may put a path together from its folder, its name and a number.
    const words = new Set(legacy.flatMap((entry) => pathOf(entry, codePage).split(/[/.\d]/)));
    const foreign = [...words].filter((word) => /\P{ASCII}/u.test(word) && !word.includes('\ufffd'));
    return {
      codePage,
      score: foreign
        .slice(0, MAX_WORDS)
        .filter((word) => text.includes(word))
        .join('').length,
    };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.codePage;
}
