const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

/** How Windows programs save text, as `[name, encode]`. */
export const ENCODINGS = [
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a byte order mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['Windows-1252', (text) => Buffer.from(text.replaceAll('’', '\x92').replaceAll('€', '\x80'), 'latin1')],
  ['UTF-16LE', utf16],
  ['UTF-16BE', (text) => utf16(text).swap16()],
];
