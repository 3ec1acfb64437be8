import { sum } from '../analysis/statistics.ts';
import { excessAt, isRegular, shortTapsOf, TAP_LENGTHS_MS, tallyAt } from '../analysis/tap-tallies.ts';
import type { Table } from '../model/exhibit.ts';
import type { TappedControl } from '../model/recordings/taps.ts';
import type { Fault } from '../model/result.ts';
import { conclude, defineAudit, failuresFirst } from './audit.ts';
import { judgeTaps } from './format-1/input.ts';
import { LOST_FIX, REPEATED_FIX, SHORT_FIX } from './input/advice.ts';
import { unplayed } from './unplayed.ts';

function rateFault(control: TappedControl, [referenceHz = 60, ...ratesHz]: number[], limit: number): Fault[] {
  const [worst] = ratesHz
    .map((rateHz) => ({ rateHz, ...excessAt(control, referenceHz, rateHz) }))
    .filter(({ isCertain, share }) => isCertain && share >= limit)
    .sort((a, b) => b.share - a.share);
  if (!worst) return [];
  const [tally, usual] = [tallyAt(control, referenceHz, worst.rateHz), tallyAt(control, referenceHz, referenceHz)];
  const isLost = tally.actions < tally.taps;
  return [
    {
      kind: isLost ? 'lost-tap' : 'repeated-tap',
      level: 'fail',
      message: `At ${worst.rateHz} Hz, taps (${control.name}) ${isLost ? 'are lost' : 'act more than once'}.`,
      measured: `${tally.actions} actions from ${tally.taps} taps`,
      expected: `one for each tap; at ${referenceHz} Hz, ${usual.taps} taps gave ${usual.actions}`,
      entity: control.look,
      fix: isLost ? LOST_FIX : REPEATED_FIX,
    },
  ];
}

function shortTapFault(control: TappedControl, referenceHz: number, limit: number): Fault[] {
  const { share, isCertain } = shortTapsOf(control, referenceHz);
  const { taps, actions } = tallyAt(control, referenceHz, referenceHz, TAP_LENGTHS_MS.short);
  if (!isCertain || share < limit) return [];
  return [
    {
      kind: 'short-tap-lost',
      level: 'warn',
      message: `Quick taps (${control.name}) are lost: they fall between two simulation steps.`,
      measured: `${actions} actions from ${taps} taps of ${TAP_LENGTHS_MS.short} ms`,
      expected: `one for each tap, as for taps of ${TAP_LENGTHS_MS.usual} ms`,
      entity: control.look,
      fix: SHORT_FIX,
    },
  ];
}

function tableOf(control: TappedControl, ratesHz: number[]): Table {
  const [referenceHz = 60] = ratesHz;
  const tallies = [
    ...ratesHz.map((rateHz) => ({ label: `${rateHz} Hz`, ...tallyAt(control, referenceHz, rateHz) })),
    { label: `${referenceHz} Hz, quick`, ...tallyAt(control, referenceHz, referenceHz, TAP_LENGTHS_MS.short) },
  ];
  return {
    type: 'table',
    title: `Taps (${control.name})`,
    columns: ['Rate', 'Taps sent', 'Actions seen'],
    rows: tallies.filter(({ taps }) => taps > 0).map(({ label, taps, actions }) => [label, `${taps}`, `${actions}`]),
  };
}

/** A pass allows for odd taps, so its sentence gives the counts unless there was none. */
function describeAlike(controls: TappedControl[], [referenceHz = 60, ...ratesHz]: number[]): string {
  const names = controls.map(({ name }) => name).join(', ');
  const [usual, others] = [[referenceHz], ratesHz].map((rates) => {
    const tallies = rates.flatMap((rateHz) => controls.map((control) => tallyAt(control, referenceHz, rateHz)));
    const [taps, odd] = [sum(tallies.map(({ taps }) => taps)), sum(tallies.map(({ odd }) => odd))];
    return { odd, text: `${taps - odd} of ${taps}` };
  });
  const where = `${ratesHz.join(', ')} Hz`;
  return usual?.odd || others?.odd
    ? `Taps (${names}) act about as often at every rate: ${others?.text} acted once at ${where}, and ${usual?.text} at ${referenceHz} Hz.`
    : `Each tap (${names}) acts once at ${where}, as at ${referenceHz} Hz.`;
}

export const input = defineAudit({
  id: 'input',
  question: 'Do taps act as often at every rate, and however quick they are?',
  needs: ['gameplay', 'taps'],
  thresholds: { oddTaps: { value: 0.2, about: 'This share of taps lost or repeated fails' } },
  judgeFormat1: (gameplay, { taps }, { oddTaps }) => taps && judgeTaps(gameplay, taps, oddTaps),
  judge({ gameplay, taps: { controls, playedMs, loop } }, { oddTaps }, { rates }) {
    const notPlayed = unplayed(gameplay);
    if (notPlayed) return notPlayed;
    if (controls.length === 0) {
      return gameplay.controls.length > 0
        ? { verdict: 'skipped', summary: 'No key or click was seen to move anything, so there is no tap to count.' }
        : { verdict: 'inconclusive', summary: 'No key or click was seen to act. Pass --start steps that end in play.' };
    }
    const [referenceHz = 60, ...ratesHz] = rates;
    // One that got no taps at another rate had no regular answer.
    const compared = controls.filter(
      (control) =>
        isRegular(tallyAt(control, referenceHz, referenceHz)) ||
        control.taps.some(({ rateHz }) => rateHz !== referenceHz),
    );
    const namesOf = (some: TappedControl[]): string[] => some.map(({ name }) => name);
    const coverage = {
      playedMs: Math.round(playedMs),
      controls: namesOf(compared),
      unusedControls: namesOf(controls.filter((control) => !compared.includes(control))),
    };
    if (compared.length === 0) {
      const summary = `Taps (${namesOf(controls).join(', ')}) had no regular answer even at ${referenceHz} Hz, so rates cannot be compared. Pass --start steps that end where the player is free to act.`;
      return { verdict: 'inconclusive', summary, coverage };
    }

    const faults = failuresFirst(
      compared.flatMap((control) => [
        ...rateFault(control, rates, oddTaps),
        ...shortTapFault(control, referenceHz, oddTaps),
      ]),
    ).map((fault) => ({ ...fault, source: loop }));
    const open = ratesHz.filter((rateHz) =>
      compared.some((control) => {
        const { share, isCertain } = excessAt(control, referenceHz, rateHz);
        return tallyAt(control, referenceHz, rateHz).taps < 2 || (share >= oddTaps && !isCertain);
      }),
    );
    const isFailing = faults.some(({ level }) => level === 'fail');
    const whyIncomplete =
      open.length > 0 && !isFailing
        ? `Play varied too much for taps to be compared at ${open.join(', ')} Hz. Pass --start steps that lead to a calm moment.`
        : undefined;
    const totalAt = (rateHz: number, count: 'taps' | 'actions'): number =>
      sum(compared.map((control) => tallyAt(control, referenceHz, rateHz)[count]));
    const summary = describeAlike(compared, rates);
    return {
      ...conclude(faults, whyIncomplete, faults[0]?.message ?? summary),
      coverage,
      metrics: {
        taps: Object.fromEntries(
          rates.map((hz) => [hz, { taps: totalAt(hz, 'taps'), actions: totalAt(hz, 'actions') }]),
        ),
      },
      exhibits: compared.map((control) => tableOf(control, rates)),
    };
  },
});
