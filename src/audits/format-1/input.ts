import { sum } from '../../analysis/statistics.ts';
import type { TapRun, Taps } from '../../model/recordings/format-1.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Fault } from '../../model/result.ts';
import type { Judgement } from '../audit.ts';
import { LOST_FIX, REPEATED_FIX } from '../input/advice.ts';
import { unplayed } from '../unplayed.ts';
import { actionsOf, actionsWhileAlive, fullOddShare, isReliable, oddShare } from './answers.ts';

/** Fewer taps than this before the game ended prove nothing. */
const MIN_TAPS = 6;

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

/** Where a rate had loads of its own, they overrule the few taps that it got in the shared one. */
function isClearAt(hz: number, runs: TapRun[], baseline: TapRun, limit: number): boolean {
  const own = runs.filter(({ rateHz }) => rateHz === hz);
  const alone = own.filter((run) => run.alone);
  if (alone.length === 0) return own.every((run) => fullOddShare(run, baseline) < limit);
  const even = alone.filter((run) => oddShare(run, baseline) < limit);
  const leastTaps = even.length < alone.length ? MIN_TAPS : 2;
  return even.some((run) => tally([run], baseline).taps >= leastTaps);
}

/**
 * Only one rate gets a load of its own. If it is clear there, its odd taps in the shared load came from the state of
 * play, which also excuses a rate that did no worse and answered at least half of its taps.
 */
function isExcused(hz: number, clear: number[], runs: TapRun[], baseline: TapRun): boolean {
  const shared = runs.filter(({ alone }) => !alone);
  const own = shared.find(({ rateHz }) => rateHz === hz);
  if (!own || actionsOf(own, baseline).filter(Boolean).length * 2 < own.answers.length) return false;
  return shared.some((run) => clear.includes(run.rateHz) && fullOddShare(run, baseline) >= fullOddShare(own, baseline));
}

export function judgeTaps(gameplay: Gameplay, taps: Taps, oddTaps: number): Judgement {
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

  const others = rates.slice(1);
  const clear = others.filter((hz) => isClearAt(hz, taps.runs, baseline, oddTaps));
  const suspectHz = others.find((hz) => taps.runs.some(({ alone, rateHz }) => alone && rateHz === hz));
  // A game can lose every tap at 165 Hz and none at 144, so a lower rate does not vouch for the highest.
  const highestHz = Math.max(...others);
  const isOpen = (hz: number): boolean =>
    !clear.includes(hz) && (hz === suspectHz || (hz === highestHz && !isExcused(hz, clear, taps.runs, baseline)));
  const open = others.filter(isOpen);
  if (clear.length > 0 && open.length === 0) {
    const summary = `Taps (${taps.tap}) act about as often at ${clear.join(', ')} Hz as at ${baseline.rateHz} Hz.`;
    return { verdict: 'pass', summary, ...evidence };
  }
  const where = open.length > 0 ? ` at ${open.join(', ')} Hz` : '';
  const narrow = open.some((hz) => hz !== suspectHz) ? `, or --rates ${baseline.rateHz},${highestHz}` : '';
  const summary = `Play ended or varied too much for taps to be compared${where}. Pass --start steps that lead to a calm moment${narrow}.`;
  return { verdict: 'inconclusive', summary, ...evidence };
}
