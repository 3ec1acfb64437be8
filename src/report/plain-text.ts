import { stripVTControlCharacters } from 'node:util';

/** Control characters, marks that reorder text, and what XML cannot hold. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** A game's text with nothing left that a terminal would obey. Line breaks stay. */
export const plainText = (text: string): string =>
  stripVTControlCharacters(text)
    .replaceAll('\t', '  ')
    .replace(UNPRINTABLE, (character) => (character === '\n' ? character : ''));

export const oneLine = (text: string): string => plainText(text).replace(/\s*\n\s*/g, ' ');

/** A copy of plain data with every string made plain text. */
export const plainData = <Data>(data: Data): Data =>
  JSON.parse(JSON.stringify(data), (_key, value) => (typeof value === 'string' ? plainText(value) : value));

/** A game can throw an error of any length. */
export const clip = (text: string, length = 800): string =>
  text.length > length ? plainText(`${text.slice(0, length - 1)}…`) : text;

/** GitHub's and Azure's runners obey a log line that holds one of these. */
export const withoutLogCommands = (text: string): string =>
  text.replace(/^( *):(?=:)/gm, '$1: ').replace(/##(?=(vso)?\[)/g, '# #');
