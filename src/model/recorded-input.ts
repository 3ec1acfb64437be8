import { messageOf } from './errors.ts';
import { findKeyCode } from './keys.ts';
import type { Point } from './place.ts';
import { type Step, VERBS } from './step.ts';
import { parseDuration, parsePair, parseText, refuse } from './step-syntax.ts';
import { formatSteps, parseSteps } from './step-text.ts';

export const BUTTONS = ['left', 'middle', 'right', 'finger'] as const;
export const MARKS = ['play', 'mount', 'unmount', 'end'] as const;
export const RATE_LIMITS_HZ = { min: 10, max: 1000 };

export type Button = (typeof BUTTONS)[number];
export type Mark = (typeof MARKS)[number];

/** One event of a device or of the panel. Places are in viewport pixels. */
export type RecordedEvent =
  | { kind: 'keydown' | 'keyup'; code: string; character?: string }
  | { kind: 'press' | 'release'; button: Button; pixel: Point; selector?: string }
  | { kind: 'point'; pixel: Point }
  /** A mouse moves while its pointer is locked. */
  | { kind: 'turn'; by: Point }
  | { kind: 'unlock' }
  | { kind: 'password' }
  /** The browser's own button or key. */
  | { kind: 'reload' }
  | { kind: 'rate'; rateHz: number }
  | { kind: 'tab'; isHidden: boolean }
  | { kind: 'mark'; name: Mark };

/** An event, or any step that `--start` takes, at its game time. */
export interface RecordedInput {
  atMs: number;
  action: RecordedEvent | Step;
}

/** Of keys that a US keyboard lacks, or that no step presses. */
const OTHER_CODES =
  /^(Intl|Lang|Numpad|Media|Audio|Browser|Launch|F\d)\w*$|Lock$|^(ContextMenu|PrintScreen|Convert|NonConvert|KanaMode|Unidentified)$/;

export const isKeyCode = (code: string): boolean => !!findKeyCode(code) || OTHER_CODES.test(code);

const oneOf = <Name extends string>(names: readonly Name[], text: string): Name =>
  names.find((name) => name === text.toLowerCase()) ?? refuse(`Give one of ${names.join(', ')}.`);

const pairIn = (text: string): Point => parsePair(text) ?? refuse('Give pixels across and down: 640,360.');

function parseKey(kind: 'keydown' | 'keyup', text: string): RecordedEvent {
  const [, name = '', character] = /^(\S+)(?:\s+(".+"))?$/.exec(text) ?? refuse('Give a key: keydown Space.');
  const code = findKeyCode(name) ?? (OTHER_CODES.test(name) ? name : refuse(`"${name}" is not a key.`));
  return { kind, code, ...(character && { character: parseText(character) }) };
}

function parseButton(kind: 'press' | 'release', text: string): RecordedEvent {
  const [, button = '', pixel = '', selector] =
    /^(\S+)\s+([^,]+,\s*\S+)(?:\s+(.+))?$/.exec(text) ?? refuse('Give a button and a place: press left 640,360.');
  return { kind, button: oneOf(BUTTONS, button), pixel: pairIn(pixel), ...(selector && { selector }) };
}

export function parseRate(text: string): number {
  const { min, max } = RATE_LIMITS_HZ;
  const rateHz = Number(text.replace(/\s*hz$/i, ''));
  return rateHz >= min && rateHz <= max ? rateHz : refuse(`Give a rate in Hz from ${min} to ${max}.`);
}

const PARSERS: Record<RecordedEvent['kind'], (text: string) => RecordedEvent> = {
  keydown: (text) => parseKey('keydown', text),
  keyup: (text) => parseKey('keyup', text),
  press: (text) => parseButton('press', text),
  release: (text) => parseButton('release', text),
  point: (text) => ({ kind: 'point', pixel: pairIn(text) }),
  turn: (text) => ({ kind: 'turn', by: pairIn(text) }),
  unlock: () => ({ kind: 'unlock' }),
  reload: () => ({ kind: 'reload' }),
  password: (text) => (text ? refuse('A password is not kept in the file.') : { kind: 'password' }),
  rate: (text) => ({ kind: 'rate', rateHz: parseRate(text) }),
  tab: (text) => ({ kind: 'tab', isHidden: oneOf(['hidden', 'visible'], text) === 'hidden' }),
  mark: (text) => ({ kind: 'mark', name: oneOf(MARKS, text) }),
};

export const isEvent = (action: RecordedInput['action']): action is RecordedEvent => action.kind in PARSERS;

function parseAction(word: string, rest: string): RecordedInput['action'] {
  if (Object.hasOwn(PARSERS, word)) return PARSERS[word as RecordedEvent['kind']](rest);
  if (!Object.hasOwn(VERBS, word))
    refuse(`"${word}" is unknown. Use ${Object.keys(PARSERS).join(', ')}, or a step such as click.`);
  const [step, other] = parseSteps(`${word} ${rest}`);
  return step && !other ? step : refuse('Give each step a line and a time of its own.');
}

/** Reads a line such as `1520.3 keydown Space`. */
export function parseInput(line: string): RecordedInput {
  try {
    const [, time = '', word = '', rest = ''] =
      /^(\S+)\s+(\S+)\s*(.*)$/.exec(line.trim()) ?? refuse('Give a time, then an input: 1500 keydown Space.');
    return { atMs: parseDuration(time), action: parseAction(word.toLowerCase(), rest) };
  } catch (error) {
    return refuse(`Cannot read "${line.slice(0, 80)}". ${messageOf(error)}`);
  }
}

const formatPair = ({ x, y }: Point): string => `${x},${y}`;

function wordsOf(event: RecordedEvent): unknown[] {
  if ('code' in event) return [event.code, event.character && JSON.stringify(event.character)];
  if ('button' in event) return [event.button, formatPair(event.pixel), event.selector];
  if ('pixel' in event) return [formatPair(event.pixel)];
  if ('by' in event) return [formatPair(event.by)];
  if ('isHidden' in event) return [event.isHidden ? 'hidden' : 'visible'];
  return ['rateHz' in event && event.rateHz, 'name' in event && event.name];
}

/** The inverse of `parseInput`. */
export const formatInput = ({ atMs, action }: RecordedInput): string =>
  `${atMs} ${isEvent(action) ? [action.kind, ...wordsOf(action)].filter(Boolean).join(' ') : formatSteps([action])}`;
