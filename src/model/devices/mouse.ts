import type { Place, Point } from '../place.ts';
import {
  formatLine,
  formatPlace,
  type Line,
  parseLine,
  parsePair,
  parsePlace,
  parsePoint,
  refuse,
  splitTime,
  withTime,
} from '../step-syntax.ts';
import { type Device, type Dispatcher, type Gesture, instant, type Places, press, stroke, TAP_MS } from './device.ts';
import { modifiersOf } from './keyboard.ts';
import { FINGER, sendTouch } from './touch.ts';

export type MouseStep =
  | { kind: 'click'; at: Place; durationMs?: number }
  | { kind: 'right-click'; at: Place }
  | { kind: 'move'; at: Point }
  | ({ kind: 'drag' } & Line)
  | { kind: 'wheel'; by: Point }
  | { kind: 'look'; by: Point; durationMs: number };

export const DRAG_MS = 300;
export const LOOK_MS = 200;
/** A pointer arrives before it presses: many menus pick their button in a frame of their own. */
const HOVER_MS = 50;
const LOOK_MOVES = 8;
const EVENTS = { move: 'mouseMoved', down: 'mousePressed', up: 'mouseReleased' };
const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
const CENTRE = { x: 0.5, y: 0.5 };

type Button = keyof typeof BUTTON_BITS;

export function sendMouseAt(
  dispatcher: Dispatcher,
  action: keyof typeof EVENTS,
  pixel: Point,
  button: Button,
  clickCount = 1,
): Promise<void> {
  const { held } = dispatcher;
  if (action !== 'move') held[action === 'down' ? 'add' : 'delete'](button);
  const down = (Object.keys(BUTTON_BITS) as Button[]).filter((each) => held.has(each));
  return dispatcher.send('Input.dispatchMouseEvent', {
    type: EVENTS[action],
    ...pixel,
    button: action === 'move' ? (down[0] ?? 'none') : button,
    buttons: down.reduce((bits, each) => bits | BUTTON_BITS[each], 0),
    clickCount: action === 'move' ? 0 : clickCount,
    modifiers: modifiersOf(dispatcher),
  });
}

/** A finger takes the mouse's place in a game that listens for touch alone. */
async function sendMouse(dispatcher: Dispatcher, action: keyof typeof EVENTS, at: Point, button: Button = 'left') {
  dispatcher.pointerAt = at;
  const isFinger = action === 'down' ? await dispatcher.isTouchOnly() : dispatcher.held.has(FINGER);
  return isFinger
    ? sendTouch(dispatcher, action, at)
    : sendMouseAt(dispatcher, action, dispatcher.toPixels(at), button);
}

function afterHover({ at, isHovered }: Places, { events, durationMs }: Gesture): Gesture {
  const leadMs = isHovered ? 0 : HOVER_MS;
  const arrive = async (dispatcher: Dispatcher): Promise<unknown> =>
    (dispatcher.pointerAt?.x !== at.x || dispatcher.pointerAt.y !== at.y) && sendMouse(dispatcher, 'move', at);
  return {
    durationMs: leadMs + durationMs,
    events: [{ atMs: 0, send: arrive }, ...events.map(({ atMs, send }) => ({ atMs: leadMs + atMs, send }))],
  };
}

const click = (places: Places, durationMs: number, button: Button): Gesture =>
  afterHover(
    places,
    press(durationMs, (dispatcher, down) => sendMouse(dispatcher, down ? 'down' : 'up', places.at, button)),
  );

export const MOUSE: Device<MouseStep> = {
  click: {
    example: 'click #play',
    parse(text) {
      const [place, durationMs] = splitTime(text, TAP_MS);
      return { kind: 'click', at: parsePlace(place), ...(durationMs !== TAP_MS && { durationMs }) };
    },
    format: ({ at, durationMs = TAP_MS }) => withTime(formatPlace(at), durationMs, TAP_MS),
    gesture: ({ durationMs = TAP_MS }, places) => click(places, durationMs, 'left'),
  },
  'right-click': {
    example: 'right-click 0.5,0.5',
    parse: (text) => ({ kind: 'right-click', at: parsePlace(text) }),
    format: ({ at }) => formatPlace(at),
    gesture: (_, places) => click(places, TAP_MS, 'right'),
  },
  move: {
    example: 'move 0.2,0.5',
    parse: (text) => ({ kind: 'move', at: parsePoint(text) ?? refuse('Give a position: move 0.2,0.5.') }),
    format: ({ at }) => formatPlace(at),
    gesture: ({ at }) => instant((dispatcher) => sendMouse(dispatcher, 'move', at)),
  },
  drag: {
    example: 'drag 0.3,0.6 to 0.1,0.7',
    parse: (text) => ({ kind: 'drag', ...parseLine(text, DRAG_MS) }),
    format: (step) => formatLine(step, DRAG_MS),
    gesture: ({ durationMs }, places) => afterHover(places, stroke(places, durationMs, sendMouse)),
  },
  wheel: {
    example: 'wheel 120',
    parse: (text) => ({
      kind: 'wheel',
      by: parsePair(text) ?? parsePair(`0,${text}`) ?? refuse('Give pixels down, or across and down: wheel 120.'),
    }),
    format: ({ by }) => (by.x === 0 ? String(by.y) : formatPlace(by)),
    gesture: ({ by }) =>
      instant(async (dispatcher) => {
        const at = dispatcher.toPixels(dispatcher.pointerAt ?? CENTRE);
        await dispatcher.call('awaitRendering');
        await dispatcher.send('Input.dispatchMouseEvent', { type: 'mouseWheel', ...at, deltaX: by.x, deltaY: by.y });
        await dispatcher.call('awaitRendering');
      }, TAP_MS),
  },
  look: {
    example: 'look 200,0',
    parse(text) {
      const [pair, durationMs] = splitTime(text, LOOK_MS);
      return { kind: 'look', by: parsePair(pair) ?? refuse('Give pixels across and down: look 200,0.'), durationMs };
    },
    format: ({ by, durationMs }) => withTime(formatPlace(by), durationMs, LOOK_MS),
    gesture: ({ by, durationMs }) => ({
      durationMs,
      events: Array.from({ length: LOOK_MOVES }, (_, index) => {
        // A mouse reports whole pixels.
        const part = (px: number): number =>
          Math.round((px * (index + 1)) / LOOK_MOVES) - Math.round((px * index) / LOOK_MOVES);
        return {
          atMs: (durationMs * index) / LOOK_MOVES,
          send: (dispatcher) => dispatcher.call('moveMouseBy', part(by.x), part(by.y)),
        };
      }),
    }),
  },
};
