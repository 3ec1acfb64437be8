import { actionsWhileAlive, isReliable, oddShare } from '../analysis/answers.ts';
import { sum } from '../analysis/statistics.ts';
import type { TapRun, Taps } from '../model/recordings/taps.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit } from './audit.ts';
import { unplayed } from './unplayed.ts';

/** Fewer taps than this before the game ended prove nothing. */
const MIN_TAPS = 6;

const LOST_FIX =
  'Keep a press until a step has used it. Clearing "just pressed" in every frame loses it in the frames that run no step.';
const REPEATED_FIX =
  'Act on the press itself (keydown, without repeat), or count the cooldown in time: a finger stays down for more frames on a faster display.';

function tally(runs: TapRun[], baseline: TapRun): { taps: number; actions: number } {
  const actions = runs.flatMap((run) => actionsWhileAlive(run, baseline));
  return { taps: actions.length, actions: sum(actions) };
}

/** Both runs at the rate must be odd in the same way, and both baselines flawless. */
function confirmedFault({ runs, tap, look, loop }: Taps, baseline: TapRun, limit: number): Fault | undefined {
  const alone = runs.filter((run) => run.alone);
  const suspects = alone.filter(({ rateHz }) => rateHz !== baseline.rateHz);
  const isOdd = (run: TapRun): boolean => oddShare(run, baseline) >= limit;
  const isSound = (run: TapRun): boolean => oddShare(run, baseline) === 0;
  const holds = (run: TapRun): boolean =>
    tally([run], baseline).taps >= MIN_TAPS && (suspects.includes(run) ? isOdd(run) : isSound(run));
  if (!suspects[0] || suspects.length < 2 || !alone.every(holds)) return undefined;

  const { taps, actions } = tally(suspects, baseline);
  const lost = actions < taps;
  return {
    kind: lost ? 'lost-tap' : 'repeated-tap',
    level: 'fail',
    message: `At ${suspects[0].rateHz} Hz, taps (${tap}) ${lost ? 'are lost' : 'act more than once'}.`,
    measured: `${actions} actions from ${taps} taps`,
    expected: `one for each tap, as at ${baseline.rateHz} Hz`,
    entity: look,
    source: loop,
    fix: lost ? LOST_FIX : REPEATED_FIX,
  };
}

export const input = defineAudit({
  id: 'input',
  question: 'Do taps act as often at every rate as at the baseline?',
  needs: ['gameplay', 'taps'],
  thresholds: { oddTaps: { value: 0.2, about: 'This share of taps lost or repeated fails' } },
  judge({ gameplay, taps }, { oddTaps }) {
    const notPlayed = unplayed(gameplay);
    if (notPlayed) return notPlayed;
    const [baseline] = taps.runs;
    if (!baseline) {
      return gameplay.controls.length > 0
        ? { verdict: 'skipped', summary: 'The game is steered by the pointer, and no tap was seen to act.' }
        : { verdict: 'inconclusive', summary: 'No key or click was seen to act. Pass --start steps that end in play.' };
    }
    if (!isReliable(baseline)) {
      const summary = `Taps (${taps.tap}) had no regular answer even at ${baseline.rateHz} Hz, so rates cannot be compared. Pass --start steps that end where the player is free to act.`;
      return { verdict: 'inconclusive', summary };
    }

    const rates = [...new Set(taps.runs.map(({ rateHz }) => rateHz))];
    const tallies = rates.map((hz) => ({
      hz,
      ...tally(
        taps.runs.filter(({ rateHz }) => rateHz === hz),
        baseline,
      ),
    }));
    const evidence = {
      metrics: { taps: Object.fromEntries(tallies.map(({ hz, ...counts }) => [hz, counts])) },
      exhibits: [
        {
          type: 'table' as const,
          title: `Taps (${taps.tap})`,
          columns: ['Rate', 'Taps sent', 'Actions seen'],
          rows: tallies.map(({ hz, taps, actions }) => [`${hz} Hz`, `${taps}`, `${actions}`]),
        },
      ],
    };
    const fault = confirmedFault(taps, baseline, oddTaps);
    if (fault) return { verdict: 'fail', summary: fault.message, faults: [fault], ...evidence };

    const isClear = (run: TapRun): boolean => tally([run], baseline).taps > 1 && oddShare(run, baseline) < oddTaps;
    const clear = rates.slice(1).filter((hz) => taps.runs.some((run) => run.rateHz === hz && isClear(run)));
    const doubtful = taps.runs.some(
      ({ alone, rateHz }) => alone && rateHz !== baseline.rateHz && !clear.includes(rateHz),
    );
    return clear.length > 0 && !doubtful
      ? {
          verdict: 'pass',
          summary: `Each tap acts once at ${clear.join(', ')} Hz, as at ${baseline.rateHz} Hz.`,
          ...evidence,
        }
      : {
          verdict: 'inconclusive',
          summary:
            'Play ended or varied too much for taps to be compared. Pass --start steps that lead to a calm moment.',
          ...evidence,
        };
  },
});
