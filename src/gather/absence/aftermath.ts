import { anythingMoved, isActive } from '../../analysis/moves.ts';
import { aftermathOf } from '../../analysis/stall/aftermath.ts';
import type { Session } from '../../browser/session.ts';
import { mainControls } from '../../model/controls.ts';
import type { Aftermath } from '../../model/recordings/absences.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Step } from '../../model/step.ts';
import type { Motion } from '../../model/track.ts';
import { observe } from '../../play/observe.ts';
import { promptsOf } from '../../play/screens.ts';
import { perform, scriptFor, tryStep } from '../../play/script.ts';
import { waysToUnpause } from '../../play/ways-back.ts';
import type { GatherContext } from '../gatherer.ts';
import { leave } from './leave.ts';

const LEAD_MS = 600;
/** What piled up beyond the edge of the screen has come into view by then, and a slow number has shown its rate. */
const AFTER_MS = 4000;
const TEST_MS = 400;

/** Whether the player moved after `fromMs`, or in a game with nothing to steer, whether anything changed. */
function isAnswered(motion: Motion, { controls }: Gameplay, fromMs = 0): boolean {
  const steering = controls.filter(({ look }) => look);
  const changes = (): boolean =>
    anythingMoved(motion, fromMs) ||
    [...motion.gauges.map(({ timesMs }) => timesMs), ...motion.populations.map(({ birthsMs }) => birthsMs)].some(
      (timesMs) => (timesMs.at(-1) ?? 0) > fromMs,
    );
  return steering.length > 0 ? steering.some((looks) => isActive(motion, looks, fromMs)) : changes();
}

/** Steers both ways, since the player may stand against a wall. */
export async function answersInput(session: Session, gameplay: Gameplay): Promise<boolean> {
  const motion = await session.watch(async () => {
    for (const turn of [0, 1])
      await perform(session, scriptFor(mainControls(gameplay.controls), TEST_MS, turn), TEST_MS);
  });
  return isAnswered(motion, gameplay);
}

async function wakes(session: Session, gameplay: Gameplay, ways: Step[][]): Promise<boolean> {
  for (const steps of ways) {
    for (const step of steps) await tryStep(session, step);
    if (await answersInput(session, gameplay)) return true;
  }
  return false;
}

/** Plays the same in a load of its own before and after a hidden tab, or with no break at all if `durationMs` is 0. */
export function recordAftermath(
  context: GatherContext,
  gameplay: Gameplay,
  durationMs: number,
  unpause: Step[] = [],
): Promise<Aftermath> {
  const controls = mainControls(gameplay.controls);
  return context.play({}, async (session) => {
    await Promise.all([session.call('setDetail', { gauges: true, minGapMs: 0 }), session.call('watch', true)]);
    const startMs = session.nowMs;
    await perform(session, scriptFor(controls, LEAD_MS), LEAD_MS);
    if (durationMs > 0) await leave(session, 'chrome', durationMs);
    const backMs = session.nowMs - startMs;
    if (durationMs > 0) await session.perform(unpause);
    const resumedMs = session.nowMs - startMs;
    await perform(session, scriptFor(controls, TEST_MS, 1), TEST_MS);
    const surveys = await session.call('survey');
    await perform(session, scriptFor(controls, AFTER_MS), AFTER_MS);
    const observation = await observe(session);
    const { motion } = observation;
    const gap = { leftMs: LEAD_MS, backMs, settledMs: resumedMs + TEST_MS / 3 };
    const ways = waysToUnpause(observation, new Set(gameplay.features));
    const words = (all: typeof surveys): string[] =>
      all.flatMap((survey) => [...promptsOf({ ...observation, ...survey })]);
    return {
      ...aftermathOf(motion, gap, gameplay.controls),
      durationMs,
      prompts: words(surveys).filter((prompt) => !gameplay.features?.includes(prompt)),
      answers: isAnswered(motion, gameplay, gap.settledMs) || (await wakes(session, gameplay, ways)),
    };
  });
}
