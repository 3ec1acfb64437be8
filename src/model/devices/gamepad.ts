import { refuse, splitTime, withTime } from '../step-syntax.ts';
import { type Device, type Dispatcher, press, TAP_MS } from './device.ts';

export interface GamepadStep {
  kind: 'pad';
  buttons: string[];
  durationMs: number;
}

/** In the order of the standard mapping. */
const BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'.split(' ');
/** The two ends of each axis. */
const AXES = [
  ['StickLeft', 'StickRight'],
  ['StickUp', 'StickDown'],
  ['RightStickLeft', 'RightStickRight'],
  ['RightStickUp', 'RightStickDown'],
] as const;
const NAMES = [...BUTTONS, ...AXES.flat()];

function sendPad(dispatcher: Dispatcher, names: string[], down: boolean): Promise<unknown> {
  for (const name of names) dispatcher.held[down ? 'add' : 'delete'](`pad ${name}`);
  const levelOf = (name: string): number => Number(dispatcher.held.has(`pad ${name}`));
  return dispatcher.call(
    'setGamepad',
    BUTTONS.map(levelOf),
    AXES.map(([low, high]) => levelOf(high) - levelOf(low)),
  );
}

const parseButton = (text: string): string =>
  NAMES.find((name) => name.toLowerCase() === text.trim().toLowerCase()) ??
  refuse(`"${text}" is not on a gamepad. Use ${NAMES.join(', ')}.`);

export const GAMEPAD: Device<GamepadStep> = {
  pad: {
    example: 'pad StickLeft+A 300',
    parse(text) {
      const [names, durationMs] = splitTime(text, TAP_MS);
      return { kind: 'pad', buttons: names.split('+').map(parseButton), durationMs };
    },
    format: ({ buttons, durationMs }) => withTime(buttons.join('+'), durationMs, TAP_MS),
    gesture: ({ buttons, durationMs }) => press(durationMs, (dispatcher, down) => sendPad(dispatcher, buttons, down)),
  },
};
