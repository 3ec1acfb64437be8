import { groupBy } from '../../analysis/group-by.ts';
import { elementShowing, type Wanted } from '../../analysis/outlines.ts';
import { steeredLooks } from '../../analysis/path.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import { isAxis } from '../../analysis/timing/reading.ts';
import type { Session } from '../../browser/session.ts';
import type { DrawnEntity } from '../../model/calls/scene.ts';
import { describeInput, mainControls } from '../../model/controls.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Script } from '../../model/step.ts';
import { PRESS_MS, pairedActionsOf } from '../../play/paired-actions.ts';
import { scriptFor } from '../../play/script.ts';

/** Two frames at 60 Hz, so that a whole one is painted. */
export const PAINT_MS = 36;

export const drawnIn = async (session: Session): Promise<DrawnEntity[]> => (await session.call('drawnEntities')).flat();

/** The entities behind a signal. One with few of its readings may have been mistaken for another. */
export function wantedFor({ look, looks, id, quantity, readings }: Assessed, { controls }: Gameplay): Wanted {
  const byId = [...groupBy(readings, (reading) => id ?? reading.id)];
  const most = Math.max(...byId.map(([, own]) => own.length));
  const ids = byId.filter(([, own]) => 2 * own.length > most).map(([each]) => each);
  const elements = quantity === 'number' ? ids.flatMap((each) => elementShowing(each)) : [];
  const playerLooks = steeredLooks(controls.filter((control) => control.look === look));
  return {
    look,
    looks: elements.length > 0 ? elements : [...looks, ...playerLooks],
    ids: ids.map(Number),
    moves: isAxis(quantity),
  };
}

/** The action that shows a signal, else the control that steers or fires its entity, else the main control. */
export function inputFor(
  { action, look }: Assessed,
  { controls }: Gameplay,
  durationMs: number,
): { input: string; script: Script } {
  const [pressed] = pairedActionsOf(controls).find(({ name }) => name === action)?.scripts ?? [];
  if (action && pressed) {
    return { input: action, script: pressed.map(({ atMs, step }) => ({ atMs: Math.max(0, atMs - PRESS_MS), step })) };
  }
  const used = [...controls.filter((control) => control.look === look), ...mainControls(controls)].slice(0, 1);
  return { input: used.flatMap(describeInput)[0] ?? 'no input', script: scriptFor(used, durationMs) };
}
