/** A key of a US keyboard, as `Input.dispatchKeyEvent` takes it. */
export interface KeyDescription {
  key: string;
  code: string;
  keyCode: number;
  text?: string;
  location?: number;
}

const PUNCTUATION: [code: string, keyCode: number, plainAndShifted: string][] = [
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, `'"`],
  ['Space', 32, '  '],
];
const NAMED = {
  Backspace: 8,
  Tab: 9,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
};
const MODIFIERS = { Shift: 16, Control: 17, Alt: 18, Meta: 91 };
const NUMPAD_SIGNS = { Multiply: '*', Add: '+', Subtract: '-', Decimal: '.', Divide: '/' };
const NUMPAD = 3;
const SHORT_NAMES: Record<string, string> = {
  left: 'ArrowLeft',
  up: 'ArrowUp',
  right: 'ArrowRight',
  down: 'ArrowDown',
  esc: 'Escape',
  return: 'Enter',
  shift: 'ShiftLeft',
  ctrl: 'ControlLeft',
  control: 'ControlLeft',
  alt: 'AltLeft',
  meta: 'MetaLeft',
};

const PRINTABLE: typeof PUNCTUATION = [
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter, index): (typeof PUNCTUATION)[number] => [
    `Key${letter}`,
    65 + index,
    letter.toLowerCase() + letter,
  ]),
  ...[...')!@#$%^&*('].map((sign, digit): (typeof PUNCTUATION)[number] => [`Digit${digit}`, 48 + digit, digit + sign]),
  ...PUNCTUATION,
];

const printing = (code: string, keyCode: number, text: string): KeyDescription => ({ key: text, code, keyCode, text });

const KEYS: KeyDescription[] = [
  ...PRINTABLE.map(([code, keyCode, characters]) => printing(code, keyCode, characters.charAt(0))),
  { key: 'Enter', code: 'Enter', keyCode: 13, text: '\r' },
  { key: 'Enter', code: 'NumpadEnter', keyCode: 13, text: '\r', location: NUMPAD },
  ...Object.entries(NAMED).map(([code, keyCode]) => ({ key: code, code, keyCode })),
  ...Object.entries(MODIFIERS).flatMap(([key, keyCode]) => [
    { key, code: `${key}Left`, keyCode, location: 1 },
    { key, code: `${key}Right`, keyCode, location: 2 },
  ]),
  ...Array.from({ length: 12 }, (_, index) => ({ key: `F${index + 1}`, code: `F${index + 1}`, keyCode: 112 + index })),
  ...[...'0123456789'].map((digit) => ({ ...printing(`Numpad${digit}`, 96 + Number(digit), digit), location: NUMPAD })),
  // These keys' codes are their characters' codes plus 64.
  ...Object.entries(NUMPAD_SIGNS).map(([name, sign]) => ({
    ...printing(`Numpad${name}`, sign.charCodeAt(0) + 64, sign),
    location: NUMPAD,
  })),
];
const BY_LOWER_CASE_CODE = new Map(KEYS.map((key) => [key.code.toLowerCase(), key]));

export const describeKey = (code: string): KeyDescription =>
  BY_LOWER_CASE_CODE.get(code.toLowerCase()) ?? { key: 'Unidentified', code, keyCode: 0 };

/** The code of the key that prints a character, with or without Shift. */
export const codeOf = (character: string): string | undefined =>
  PRINTABLE.find(([, , characters]) => [...characters].includes(character))?.[0];

/** The code for a key as a person writes it: a character, a code in any letter case, or a short name such as `Esc`. */
export function findKeyCode(name: string): string | undefined {
  const lowerCase = name.toLowerCase();
  if (Object.hasOwn(SHORT_NAMES, lowerCase)) return SHORT_NAMES[lowerCase];
  return codeOf(name) ?? BY_LOWER_CASE_CODE.get(lowerCase)?.code;
}
