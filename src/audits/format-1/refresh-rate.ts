import { steeredLooks } from '../../analysis/path.ts';
import type { Rates } from '../../model/recordings/format-1.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Fault } from '../../model/result.ts';
import { conclude, type Judgement, verdictOf } from '../audit.ts';
import { speedTable } from '../refresh-rate/exhibits.ts';
import { stampFaults } from '../refresh-rate/stamps.ts';
import { byRate, times } from '../refresh-rate/wording.ts';
import { unplayed } from '../unplayed.ts';
import { type Evidence, type Measured, offBy } from './evidence.ts';
import { positionChart, type Row, replay } from './exhibits.ts';
import { judgeMotion } from './motion.ts';
import { judgePictures } from './pictures.ts';

const ADVICE = 'Pass --start steps that end with entities in steady motion, or list them in window.loopAudit.entities.';
const UNREPEATABLE = `Speeds differed between runs, but not repeatably. ${ADVICE}`;
const UNTIMED = `Nothing moved in a way that could be timed at every rate. ${ADVICE}`;

function summarize(
  faults: Fault[],
  { speed, isAccountedFor, isTimedThroughout }: Measured,
  [baselineHz, ...ratesHz]: number[],
  tolerance: number,
): Judgement {
  const verdict = verdictOf(faults);
  const isOff = [...speed.values()].some((ratio) => offBy(ratio) > tolerance);
  // What only warns at the rates where it was timed might fail at the others.
  const isTimed = verdict === 'fail' ? isTimedThroughout : speed.size === ratesHz.length;
  const whyIncomplete = isOff && !isAccountedFor ? UNREPEATABLE : isTimed ? undefined : UNTIMED;
  const worst = faults.find(({ level }) => level === verdict);
  const summary =
    isOff && verdict === 'fail'
      ? `Against ${baselineHz} Hz it plays at ${byRate(speed, times)}.`
      : (worst?.message ?? `It plays at the same speed at ${[baselineHz, ...ratesHz].join(', ')} Hz.`);
  return conclude(faults, whyIncomplete, summary);
}

export function judgeRates(gameplay: Gameplay, rates: Rates, thresholds: Evidence['thresholds']): Judgement {
  const [first] = rates.rounds;
  const absent = unplayed(gameplay);
  if (absent || !first) return absent ?? { verdict: 'inconclusive', summary: 'Only one rate was given.' };
  const { rateHz: baselineHz } = first.baseline;
  const ratesHz = first.others.map(({ rateHz }) => rateHz);
  const evidence = {
    rates,
    first,
    steered: steeredLooks(gameplay.controls),
    engines: gameplay.engines,
    thresholds,
  };
  const judged = rates.pictureWarps.length > 0 ? judgePictures(evidence) : judgeMotion(evidence, ratesHz);
  const { speed } = judged;
  const faults = [...judged.faults, ...stampFaults(rates)];
  const rows: Row[] = judged.rows.length > 0 ? judged.rows : [{ name: 'the picture', ratios: speed }];
  return {
    ...summarize(faults, judged, [baselineHz, ...ratesHz], thresholds.fail),
    metrics: {
      speed: Object.fromEntries([
        [baselineHz, 1],
        ...[...speed].map(([rateHz, ratio]) => [rateHz, Math.round(ratio * 100) / 100]),
      ]),
    },
    exhibits: [
      ...(speed.size > 0 ? [speedTable(rows, [baselineHz, ...ratesHz])] : []),
      ...replay(rates),
      ...rows.slice(0, 3).flatMap(({ name, mover }) => (mover ? [positionChart(name, mover, baselineHz)] : [])),
    ],
  };
}
