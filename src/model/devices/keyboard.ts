import { MODIFIER_BITS } from '../calls/keys.ts';
import { codeOf, describeKey, findKeyCode } from '../keys.ts';
import { parseDuration, parseText, refuse } from '../step-syntax.ts';
import { type Device, type Dispatcher, instant, press, TAP_MS } from './device.ts';

/** Keys are `KeyboardEvent.code` values. */
export type KeyboardStep =
  | { kind: 'key'; keys: string[] }
  | { kind: 'hold'; keys: string[]; durationMs: number }
  | { kind: 'type'; text: string };

export const isSteeringKey = (code: string): boolean => /^(Arrow|Key[WASD]$)/.test(code);

export const modifiersOf = ({ held }: Dispatcher): number =>
  [...held].reduce((bits, name) => bits | ((MODIFIER_BITS as Record<string, number>)[describeKey(name).key] ?? 0), 0);

export async function sendKeys(
  dispatcher: Dispatcher,
  codes: string[],
  down: boolean,
  character?: string,
): Promise<void> {
  const { held } = dispatcher;
  await Promise.all(
    codes.map((each) => {
      const { key, code, keyCode, text, location } = describeKey(each);
      const autoRepeat = down && held.has(code);
      held[down ? 'add' : 'delete'](code);
      return dispatcher.sendKey({
        type: down ? (text ? 'keyDown' : 'rawKeyDown') : 'keyUp',
        key: character ?? key,
        code,
        // On any layout, a letter's key has that letter's code.
        windowsVirtualKeyCode:
          character && /^[a-z]$/i.test(character) ? character.toUpperCase().charCodeAt(0) : keyCode,
        text: down ? (character ?? text) : undefined,
        location,
        autoRepeat,
        modifiers: modifiersOf(dispatcher),
      });
    }),
  );
}

async function type(dispatcher: Dispatcher, text: string): Promise<void> {
  for (const character of text) {
    const code = codeOf(character);
    if (code) for (const down of [true, false]) await sendKeys(dispatcher, [code], down, character);
    else await dispatcher.send('Input.insertText', { text: character });
  }
}

function parseKeys(text: string): string[] {
  const names = text === '+' ? [text] : text.split('+').map((name) => name.trim());
  return names.map(
    (name) => findKeyCode(name) ?? refuse(`"${name}" is not a key. Use a character or a code: n, Space, ArrowUp.`),
  );
}

export const KEYBOARD: Device<KeyboardStep> = {
  key: {
    example: 'key Space',
    parse: (text) => ({ kind: 'key', keys: parseKeys(text) }),
    format: ({ keys }) => keys.join('+'),
    gesture: ({ keys }) => press(TAP_MS, (dispatcher, down) => sendKeys(dispatcher, keys, down)),
  },
  hold: {
    example: 'hold ArrowUp 300',
    parse(text) {
      const [, keys = '', duration = ''] =
        /^(.+?)(?<![+\s])\s+(\.?\d.*)$/.exec(text) ??
        /^(\+)\s+(\.?\d.*)$/.exec(text) ??
        refuse('Give the keys, then a time: hold ArrowUp+ArrowLeft 300.');
      return { kind: 'hold', keys: parseKeys(keys), durationMs: parseDuration(duration) };
    },
    format: ({ keys, durationMs }) => `${keys.join('+')} ${durationMs}`,
    gesture: ({ keys, durationMs }) => press(durationMs, (dispatcher, down) => sendKeys(dispatcher, keys, down)),
  },
  type: {
    example: 'type Ann',
    parse: (text) => ({ kind: 'type', text: parseText(text) }),
    format: ({ text }) => (/^$|^\s|\s$|[;"\n]/.test(text) ? JSON.stringify(text) : text),
    gesture: ({ text }) => instant((dispatcher) => type(dispatcher, text), TAP_MS),
  },
};
