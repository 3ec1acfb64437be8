import { groupBy } from '../../analysis/group-by.ts';
import { findWanted, outlinesOf, type Wanted } from '../../analysis/outlines.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import { isGameplay } from '../../analysis/timing/roles.ts';
import { ranked } from '../../analysis/timing/timed.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Still } from '../../model/recordings/pictures.ts';
import { STRETCH_MS } from '../../play/switcher.ts';
import type { Turn } from '../play-turns.ts';
import { drawnIn, inputFor, PAINT_MS, wantedFor } from './subject.ts';

const MOST = { stills: 3, suspects: 6, others: 8, stretches: 6 };
/** Real time for the screenshots. A suspect gets one however long that takes. */
const BUDGET_MS = 1000;
/** When in a stretch it looks for what is wanted. A shot is soon out of view. */
const GLANCES = [0.3, 0.6, 0.9];

const isDrawn = ({ quantity, isNamed }: Assessed): boolean =>
  !isNamed && quantity !== 'sound' && quantity !== 'uniform';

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
    const needed = firstOfEachLook(suspects.filter(isDrawn)).slice(0, MOST.suspects);
    const timed = ranked(assessed.filter((signal) => isGameplay(signal.role) && isDrawn(signal)));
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
      const next = needed.find(({ look }) => missing.some((each) => each.look === look));
      const script =
        next?.action && count % 2 === 0 ? inputFor(next, gameplay, STRETCH_MS).script : switcher.nextScript();
      const cues = GLANCES.map((share) => ({ atMs: share * STRETCH_MS, act: shoot }));
      await switcher.play(script, STRETCH_MS, referenceHz, cues);
    }
  };
