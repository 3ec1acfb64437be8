import type { DeviceCalls } from '../calls/devices.ts';
import type { KeyInput } from '../calls/keys.ts';
import type { Point } from '../place.ts';

/** How long a key or a button stays down in a tap, at every rate. */
export const TAP_MS = 80;

/** The way from a device to one load of the game. */
export interface Dispatcher {
  /** The keys and buttons that are down. */
  held: Set<string>;
  pointerAt?: Point;
  toPixels(at: Point): Point;
  /** Real input through the browser: a synthetic event would grant no user activation. */
  send(method: `Input.${string}`, params: object): Promise<void>;
  sendKey(input: KeyInput): Promise<void>;
  /** For what a headless browser has no input for. */
  call<Name extends keyof DeviceCalls>(name: Name, ...args: Parameters<DeviceCalls[Name]>): Promise<unknown>;
  /** The game listens for touch and not for the mouse. */
  isTouchOnly(): Promise<boolean>;
}

export interface InputEvent {
  /** From the beginning of its step. */
  atMs: number;
  send(dispatcher: Dispatcher): Promise<unknown>;
}

/** What one step does, in game time. */
export interface Gesture {
  events: InputEvent[];
  durationMs: number;
}

/** Where a step's `at` and `to` are at this moment, and whether the pointer is at `at` already. */
export interface Places {
  at: Point;
  to: Point;
  isHovered: boolean;
}

/** One kind of step: how it is written, and what it does. */
export interface Verb<Step> {
  example: string;
  parse(text: string): Step;
  format(step: Step): string;
  gesture(step: Step, places: Places): Gesture;
}

export type Device<Step extends { kind: string }> = { [Kind in Step['kind']]: Verb<Extract<Step, { kind: Kind }>> };

/** Goes down at once, and up after a time. */
export const press = (
  durationMs: number,
  send: (dispatcher: Dispatcher, down: boolean) => Promise<unknown>,
): Gesture => ({
  durationMs,
  events: [
    { atMs: 0, send: (dispatcher) => send(dispatcher, true) },
    { atMs: durationMs, send: (dispatcher) => send(dispatcher, false) },
  ],
});

export const instant = (send: InputEvent['send'], durationMs = 0): Gesture => ({
  durationMs,
  events: [{ atMs: 0, send }],
});

const STROKE_MOVES = 5;
/** A stroke rests at both ends, since a game that polls must see it begin and end where it did. */
const STROKE_REST_SHARE = 0.2;

/** Goes down at one place, moves in a line to another, and lets go. */
export function stroke(
  { at, to }: Places,
  durationMs: number,
  send: (dispatcher: Dispatcher, action: 'down' | 'move' | 'up', at: Point) => Promise<unknown>,
): Gesture {
  const moves = Array.from({ length: STROKE_MOVES }, (_, index): InputEvent => {
    const share = (index + 1) / STROKE_MOVES;
    const place = { x: at.x + (to.x - at.x) * share, y: at.y + (to.y - at.y) * share };
    return {
      atMs: durationMs * (STROKE_REST_SHARE + ((1 - 2 * STROKE_REST_SHARE) * index) / (STROKE_MOVES - 1)),
      send: (dispatcher) => send(dispatcher, 'move', place),
    };
  });
  const { events } = press(durationMs, (dispatcher, down) => send(dispatcher, down ? 'down' : 'up', down ? at : to));
  return { durationMs, events: events.toSpliced(1, 0, ...moves) };
}
