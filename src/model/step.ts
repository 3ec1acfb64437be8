import type { Device, Verb } from './devices/device.ts';
import { GAMEPAD, type GamepadStep } from './devices/gamepad.ts';
import { KEYBOARD, type KeyboardStep } from './devices/keyboard.ts';
import { MOUSE, type MouseStep } from './devices/mouse.ts';
import { PAGE, type PageStep } from './devices/page.ts';
import { TOUCH, type TouchStep } from './devices/touch.ts';

export { TAP_MS } from './devices/device.ts';
export type { Point } from './place.ts';

/** One action of a player. Times are game time. */
export type Step = KeyboardStep | MouseStep | TouchStep | GamepadStep | PageStep;

/** Steps at their game times. They may overlap, as a player's two hands do. */
export type Script = { atMs: number; step: Step }[];

export const VERBS: Device<Step> = { ...KEYBOARD, ...MOUSE, ...TOUCH, ...GAMEPAD, ...PAGE };

export const verbOf = ({ kind }: Step): Verb<Step> => VERBS[kind] as Verb<Step>;

export const keyStep = (...keys: string[]): Extract<Step, { kind: 'key' }> => ({ kind: 'key', keys });

export const waitStep = (durationMs: number): Step => ({ kind: 'wait', durationMs });

/** The element that a step begins at, where it names one. */
export const selectorOf = (step: Step | undefined): string | undefined =>
  step && 'at' in step && typeof step.at === 'string' ? step.at : undefined;
