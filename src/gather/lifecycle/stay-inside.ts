import type { MountSteps } from '../../model/recordings/mount-search.ts';
import { type Step, selectorOf } from '../../model/step.ts';
import { formatSteps } from '../../model/step-text.ts';
import type { Knowledge } from '../../play/play-signs.ts';

/** What the driver may use between one mount and its unmount: no control and no restart that leaves the game, or mounts a second. */
export function stayInside(game: Knowledge, { mount, unmount }: MountSteps): Knowledge {
  const stepsOf = (transition: MountSteps['mount']): Step[] =>
    Array.isArray(transition) ? transition.filter(({ kind }) => kind !== 'wait') : [];
  const isAmong = (steps: Step[]) => (step: Step) => steps.some((each) => formatSteps([each]) === formatSteps([step]));
  const leaves = isAmong(stepsOf(unmount));
  // The key that mounts a game is often the one that restarts it too, so only an element is sure to lie outside.
  const enters = isAmong(stepsOf(mount).filter(selectorOf));
  const isInside = (step: Step): boolean => !leaves(step) && !enters(step);
  return {
    ...game,
    controls: game.controls
      .map((control) => (control.kind === 'gesture' ? { ...control, steps: control.steps.filter(isInside) } : control))
      .filter((control) =>
        control.kind === 'tap' ? isInside(control.step) : control.kind !== 'gesture' || control.steps.length > 0,
      ),
    restart: game.restart?.every(isInside) ? game.restart : undefined,
  };
}
