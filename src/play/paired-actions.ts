import { isSling } from '../analysis/response.ts';
import { describeInput } from '../model/controls.ts';
import { DRAG_MS } from '../model/devices/mouse.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { ACTION } from '../model/recordings/timed-play.ts';
import { type Script, type Step, selectorOf } from '../model/step.ts';

/** A control as it is used from rest, to be compared between two rates. */
export interface PairedAction {
  name: string;
  /** Of what it steers or fires, if that is known. */
  look: string;
  /** Made in turn, so that the player goes there and back. */
  scripts: Script[];
  /** The kind of step with which it moves pieces, which are elsewhere after each move. */
  aims?: Step['kind'];
}

const FACING_MS = 50;
export const PRESS_MS = (ACTION.restCells - 1) * ACTION.cellMs;
/** Long enough for a full jump, or for a gun to fire again. */
const HELD_MS = 500;
function held(step: Step): Step {
  if (step.kind === 'key') return { kind: 'hold', keys: step.keys, durationMs: HELD_MS };
  const canLast = step.kind === 'tap' || step.kind === 'pad' || (step.kind === 'click' && !selectorOf(step));
  return canLast ? { ...step, durationMs: HELD_MS } : step;
}

function stepsOf(control: Control): Step[] {
  switch (control.kind) {
    case 'hold':
      return [control.keys, control.opposite]
        .filter(({ length }) => length > 0)
        .map((keys) => held({ kind: 'key', keys }));
    case 'tap':
      return [held(control.step)];
    case 'pointer':
      return [control.to, control.from].map((at) => ({ kind: 'move', at }));
    case 'gesture':
      // A click on a board is no better for being long.
      return control.steps.map((step) => (step.kind === 'click' ? step : held(step)));
  }
}

/** The kind of step with which a control moves the pieces of a board. */
export const aimOf = (control: Control): Step['kind'] | undefined =>
  control.kind === 'gesture' && !isSling(control) ? control.steps[0]?.kind : undefined;

const nameOf = (control: Control): string => describeInput(control)[0] as string;

/** Two controls may be the same input, where it was seen to move two things. */
export function pairedActionsOf(controls: Control[]): PairedAction[] {
  const steering = controls.find((control) => control.kind === 'hold' && control.opposite.length > 0);
  // A dash or a throw goes the way that the player faces, which must not always be a wall.
  const facings = (steering ? stepsOf(steering) : []).map(
    (step): Script => [{ atMs: 0, step: { ...step, durationMs: FACING_MS } as Step }],
  );
  return controls
    .filter(({ mayRestart }) => !mayRestart)
    .filter((control, at, all) => at === all.findIndex((other) => nameOf(other) === nameOf(control)))
    .map((control) => {
      // A sling acts when it is let go, so it is drawn during the rest.
      const atMs = isSling(control) ? PRESS_MS - DRAG_MS : PRESS_MS;
      const scripts = stepsOf(control).map((step): Script => [{ atMs, step }]);
      return {
        name: nameOf(control),
        look: control.look,
        scripts:
          control.kind === 'tap' && facings.length > 0
            ? facings.map((facing) => [...facing, ...scripts.flat()])
            : scripts,
        aims: aimOf(control),
      };
    });
}
