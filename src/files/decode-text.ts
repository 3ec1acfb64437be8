import { AuditError } from '../model/errors.ts';

/** Short files give too little to tell more code pages apart. A byte order mark, which UTF-16 has, wins over these. */
const ENCODINGS = ['utf-8', 'windows-1252'];

/** The text of any file that a user wrote. `source` names it in the message. */
export async function decodeText(bytes: Uint8Array, source: string): Promise<string> {
  const [{ legacyHookDecode }, { chardet }] = await Promise.all([
    import('@exodus/bytes/encoding.js'),
    import('jschardet'),
  ]);
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  const text = legacyHookDecode(bytes, encoding ?? undefined);
  if (text.includes('\0') || (!encoding && text.includes('\ufffd'))) {
    throw new AuditError('usage', `${source} is not text: it has NUL or other unreadable bytes. Save it as UTF-8.`);
  }
  return text;
}

/** Text that was copied from a chat or a README has its code fence around it. The lines keep their numbers. */
export const withoutFence = (text: string): string => text.replace(/^```\w*[ \t]*$/gm, '');
