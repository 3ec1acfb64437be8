import { contains } from '../../analysis/blame/shapes.ts';
import { UNITS_PER_MS } from '../../analysis/blame/units.ts';
import { HARMLESS_MS, leapOf } from '../../analysis/stall/evidence.ts';
import { makesUpTime } from '../../analysis/stall/made-up.ts';
import { isUnclamped, type Oversized, unclampedIn } from '../../analysis/stall/unclamped.ts';
import type { Session } from '../../browser/session.ts';
import type { Remedy } from '../../model/calls/sites.ts';
import { mainControls } from '../../model/controls.ts';
import { type AbsenceKind, type Absences, WATCHED_AWAY_MS } from '../../model/recordings/absences.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import { Player } from '../../play/player.ts';
import { drive } from '../../play/script.ts';
import { leave } from '../absence/leave.ts';
import type { Series } from '../absence/series.ts';
import { runTrial } from '../absence/trial.ts';
import type { GatherContext } from '../gatherer.ts';
import { talliesIn } from './document-tallies.ts';
import { InstrumentedCode, type ServedSite } from './instrumented.ts';
import { Statements } from './statements.ts';

/** Long enough for something to have been spawned. */
const USUAL_MS = 2500;
/** Long enough for a leap, and short enough for things to stay on the screen. */
const AWAY_MS = 900;
const FRAMES_BACK = 3;
const CLAMP_MS = 100;

type Seen = Oversized<ServedSite>;

/** The sets of sites that are worth clamping. The time that an engine passes in is clamped by each function that steps with it. */
function choicesOf({ deltas: all, steps }: Record<'deltas' | 'steps', Seen[]>): Seen[][] {
  const exact = all.filter(({ isExact }) => isExact);
  const deltas = exact.length > 0 ? exact : all;
  const users = deltas.filter(
    ({ site }) =>
      site.kind === 'parameter' &&
      steps.some((step) => step.site.url === site.url && contains(site.owner, step.site.node)),
  );
  // A difference is clamped once it has its unit: `dt = (now - last) / 1000`, and not `now - last` within it.
  const own = deltas.filter(
    ({ site }) =>
      site.kind !== 'parameter' &&
      !deltas.some(
        (outer) =>
          outer.site.kind === 'value' &&
          outer.site !== site &&
          outer.site.owner === site.owner &&
          contains(outer.site.operand, site.operand) &&
          outer.site.operand !== site.operand,
      ),
  );
  const singles = own.slice(0, 2).map((delta) => [delta]);
  return (deltas[0]?.site.kind === 'parameter' ? [users, ...singles, deltas.slice(0, 1)] : singles).filter(
    ({ length }) => length > 0,
  );
}

const clampOf = ({ id, unit = 'ms' }: Seen): Remedy => ({
  site: id,
  how: 'clamp',
  most: Number((CLAMP_MS * UNITS_PER_MS[unit]).toPrecision(1)),
});

/**
 * Finds where the time in a hidden tab gets into the game, and proves that a clamp there ends the leap. A game that is no
 * suspect is left alone once its statements show a clamp.
 */
export async function blameStall(
  context: GatherContext,
  gameplay: Gameplay,
  kind: AbsenceKind,
  { leadMs, unpause }: Pick<Series, 'leadMs' | 'unpause'>,
  isSuspect: boolean,
): Promise<Absences['blame']> {
  const code = InstrumentedCode.of(context);
  const controls = mainControls(gameplay.controls);
  const conditions = { controls, leadMs, unpause, turn: 0, rateHz: context.settings.rates[0] as number };

  /** Each trial has a load of its own, so that all begin alike: a leap may end the round. */
  const trial = (remedies: Remedy[]) =>
    context.play(code.options, async (session: Session) => {
      await code.apply(session, remedies);
      const { absence } = await runTrial(session, { kind, durationMs: AWAY_MS, afterMs: 150 }, conditions);
      return {
        isTelling: absence.crossings.length > 0,
        hasLeapt: !!leapOf(absence, HARMLESS_MS),
        tallies: await talliesIn(session),
      };
    });
  const usualPlay = context.play(code.options, async (session) => {
    await code.apply(session, []);
    await drive(session, controls, Math.max(leadMs, USUAL_MS));
    const usual = await talliesIn(session);
    await Player.resume(session, gameplay);
    // Where the player alone moves, it does so only while a key is held.
    await session.keyDown(controls.find((control) => control.kind === 'hold')?.keys ?? []);
    await session.advanceFrames(FRAMES_BACK);
    await code.apply(session, []);
    await leave(session, 'chrome', WATCHED_AWAY_MS);
    // The step may end the round, and the frames after that have usual times.
    for (let frames = 0; frames < FRAMES_BACK; frames++) {
      await session.advanceFrames(1);
      const back = await talliesIn(session);
      const isBacklog = makesUpTime(usual, back, WATCHED_AWAY_MS);
      if (isBacklog || isUnclamped(usual, back, code.sites, WATCHED_AWAY_MS))
        return { usual, isBacklog, isUnclamped: !isBacklog };
    }
    return { usual, isBacklog: false, isUnclamped: false };
  });
  const [{ usual, ...seen }, early] = await Promise.all([usualPlay, isSuspect ? trial([]) : undefined]);
  if (!isSuspect && !seen.isUnclamped && !seen.isBacklog) return undefined;
  const before = early ?? (await trial([]));
  const choices = choicesOf(unclampedIn(usual, before.tallies, code.sites, AWAY_MS));
  let proven: Seen[] | undefined;
  for (const choice of before.hasLeapt ? choices : []) {
    const { isTelling, hasLeapt } = await trial(choice.map(clampOf));
    if (isTelling && !hasLeapt) {
      proven = choice;
      break;
    }
  }
  const chosen = proven ?? choices[0];
  if (!chosen) return undefined;
  const statements = new Statements(context);
  for (const each of chosen) await statements.offer('proven', each.site, [], clampOf(each));
  const described = await Promise.all(chosen.map((each) => statements.describe(each.site, clampOf(each), [])));
  return { statements: described.flat(), isProven: !!proven, ...seen };
}
