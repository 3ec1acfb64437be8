import type { Control, Input } from './recordings/gameplay.ts';
import { formatSteps } from './step-text.ts';

/** The control of an input that steers nothing that could be followed. */
export const withoutLook = (input: Input): Control => ({ ...input, look: '', otherLooks: [] });

export const isClick = (input: Input): boolean => input.kind === 'tap' && input.step.kind === 'click';

/** The best control of each kind among those that steer something, or else the best of all. */
export function mainControls(controls: Control[]): Control[] {
  const steering = controls.filter(({ look }) => look);
  if (steering.length === 0) return controls.slice(0, 1);
  return steering.filter((control) => control === steering.find(({ kind }) => kind === control.kind));
}

/** In `--start` form, as far as that goes. */
export function describeInput(input: Input): string[] {
  switch (input.kind) {
    case 'hold':
      return [input.keys, input.opposite].filter(({ length }) => length > 0).map((keys) => `hold ${keys.join('+')}`);
    case 'tap':
      return [formatSteps([input.step])];
    case 'pointer':
      return ['move the pointer'];
    case 'gesture':
      return [formatSteps(input.steps.slice(0, 1))];
  }
}

/** The player moves something about, as no one does in an idle game. */
export const isSteered = (controls: Control[]): boolean =>
  controls.some(({ kind, look }) => !!look && (kind === 'hold' || kind === 'pointer'));
