import { BLINK_MS, BRIEF_ABSENCE_MS, displacementOf, lateGrowthOf } from '../../analysis/stall/compare-aftermaths.ts';
import type { Absences } from '../../model/recordings/absences.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Step } from '../../model/step.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { recordAftermath } from './aftermath.ts';
import { hide } from './freeze.ts';

export const SUSPECT_GROWTH = 4;

/** The same play around a brief and a long absence, and around others where those two differ. */
export async function recordTwins(
  context: GatherContext,
  gameplay: Gameplay,
  { hasLeapt, grown, unpause }: { hasLeapt: boolean; grown?: string; unpause?: Step[] },
): Promise<Pick<Absences, 'aftermaths' | 'hideHandler'>> {
  const { stallMs } = context.settings;
  const briefMs = Math.min(BRIEF_ABSENCE_MS, stallMs / 2);
  if (!new Budget(context).allows('the comparison of a brief and a long absence')) return {};
  const record = (durationMs: number) => recordAftermath(context, gameplay, durationMs, unpause);
  const [brief, long] = await Promise.all([record(briefMs), record(stallMs)]);
  const isDeaf = !brief.answers && !long.answers;
  const [none, blink, half, hideHandler] = await Promise.all([
    isDeaf && record(0),
    isDeaf && record(BLINK_MS),
    (lateGrowthOf({ brief, long }, SUSPECT_GROWTH, grown) || (hasLeapt && !displacementOf({ brief, long }))) &&
      record(Math.round((briefMs + stallMs) / 2000) * 1000),
    isDeaf ? context.play({}, (session) => hide(session, context)) : undefined,
  ]);
  return { aftermaths: [brief, long, ...[none, blink, half].flatMap((aftermath) => aftermath || [])], hideHandler };
}
