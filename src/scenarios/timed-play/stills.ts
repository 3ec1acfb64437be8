import { groupBy } from '../../analysis/group-by.ts';
import { findWanted, outlinesOf, type Wanted } from '../../analysis/outlines.ts';
import { steeredLooks } from '../../analysis/path.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import { isGameplay } from '../../analysis/timing/roles.ts';
import { ranked } from '../../analysis/timing/timed.ts';
import type { Session } from '../../browser/session.ts';
import type { DrawnEntity } from '../../model/calls/scene.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Still } from '../../model/recordings/pictures.ts';
import { STRETCH_MS } from '../../play/switcher.ts';
import type { Turn } from '../sitting.ts';

/** Two frames at 60 Hz, so that a whole one is painted. */
export const PAINT_MS = 36;
const MOST = { stills: 4, suspects: 6, others: 10, stretches: 6 };
/** Real time for the screenshots. A suspect gets one however long that takes. */
const BUDGET_MS = 1000;

export const drawnIn = async (session: Session): Promise<DrawnEntity[]> => (await session.call('drawnEntities')).flat();

/** The entities behind a signal, those with the most readings first. */
export function wantedFor({ look, looks, id, readings }: Assessed, { controls }: Gameplay): Wanted {
  const read = [...groupBy(readings, (reading) => Number(id ?? reading.id))].sort((a, b) => b[1].length - a[1].length);
  const playerLooks = steeredLooks(controls.filter((control) => control.look === look));
  return { look, looks: [...looks, ...playerLooks], ids: read.map(([each]) => each) };
}

const firstOfEachLook = (signals: Assessed[]): Assessed[] =>
  [...groupBy(signals, ({ look }) => look).values()].map(([first]) => first);

/**
 * Takes screenshots with the suspects in them, and with what else was timed. It plays on for a suspect that is out of
 * view, but not for the rest.
 */
export const stillsTurn =
  (stills: Still[], gameplay: Gameplay, suspects: Assessed[], assessed: Assessed[]): Turn =>
  async (switcher) => {
    const { session, referenceHz } = switcher;
    const affordable = Math.min(MOST.stills, Math.floor(BUDGET_MS / gameplay.screenshotMs));
    const needed = firstOfEachLook(suspects.filter(({ quantity }) => quantity !== 'sound')).slice(0, MOST.suspects);
    const timed = ranked(assessed.filter(({ role }) => isGameplay(role)));
    const wanted = firstOfEachLook([...needed, ...timed])
      .slice(0, needed.length + MOST.others)
      .map((signal) => wantedFor(signal, gameplay));
    const most = Math.max(affordable, Math.min(1, needed.length));
    let missing = wanted;
    const isDone = (): boolean => stills.length >= most || missing.length === 0 || !switcher.isInPlay;
    const isNeeded = ({ look }: Wanted): boolean => needed.some((signal) => signal.look === look);

    async function shoot(): Promise<void> {
      const before = await drawnIn(session);
      // The last picture is kept for the weightiest suspect.
      const sought = stills.length === most - 1 && missing.some(isNeeded) ? missing.slice(0, 1) : missing;
      if (isDone() || !sought.some((each) => findWanted(before, session.viewport, each).length > 0)) return;
      const image = await session.picture(PAINT_MS, session.viewport.width, 'jpeg');
      const outlines = outlinesOf(await drawnIn(session), session.viewport, wanted);
      stills.push({ image, outlines });
      missing = missing.filter(({ look }) => !outlines.some(({ looks }) => looks.includes(look)));
    }

    for (let count = 0; count < MOST.stretches && !isDone() && (count === 0 || missing.some(isNeeded)); count++) {
      const cues = [0.25, 0.75].map((share) => ({ atMs: share * STRETCH_MS, act: shoot }));
      await switcher.play(switcher.nextScript(), STRETCH_MS, referenceHz, cues);
    }
  };
