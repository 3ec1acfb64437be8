import type { Place, Point } from '../place.ts';
import { formatLine, formatPlace, type Line, parseLine, parsePlace, splitTime, withTime } from '../step-syntax.ts';
import { type Device, type Dispatcher, press, stroke, TAP_MS } from './device.ts';

export type TouchStep = { kind: 'tap'; at: Place; durationMs: number } | ({ kind: 'swipe' } & Line);

export const SWIPE_MS = 200;
const EVENTS = { down: 'touchStart', move: 'touchMove', up: 'touchEnd' };
export const FINGER = 'finger';

export async function sendTouch(dispatcher: Dispatcher, action: keyof typeof EVENTS, at: Point): Promise<void> {
  const { held } = dispatcher;
  // The browser refuses a finger that moves or lifts without being down, and one that goes down twice.
  if (held.has(FINGER) === (action === 'down')) return;
  if (action === 'down') await dispatcher.call('awaitTouchListeners');
  held[action === 'up' ? 'delete' : 'add'](FINGER);
  const touchPoints = action === 'up' ? [] : [dispatcher.toPixels(at)];
  await dispatcher.send('Input.dispatchTouchEvent', { type: EVENTS[action], touchPoints });
}

export const TOUCH: Device<TouchStep> = {
  tap: {
    example: 'tap 0.2,0.5 600',
    parse(text) {
      const [place, durationMs] = splitTime(text, TAP_MS);
      return { kind: 'tap', at: parsePlace(place), durationMs };
    },
    format: ({ at, durationMs }) => withTime(formatPlace(at), durationMs, TAP_MS),
    gesture: ({ durationMs }, { at }) =>
      press(durationMs, (dispatcher, down) => sendTouch(dispatcher, down ? 'down' : 'up', at)),
  },
  swipe: {
    example: 'swipe 0.8,0.5 to 0.2,0.5',
    parse: (text) => ({ kind: 'swipe', ...parseLine(text, SWIPE_MS) }),
    format: (step) => formatLine(step, SWIPE_MS),
    gesture: ({ durationMs }, places) => stroke(places, durationMs, sendTouch),
  },
};
