import { steeredLooks } from '../analysis/path.ts';
import { findShake } from '../analysis/shaking.ts';
import { differencesIn } from '../analysis/timing/differences.ts';
import { isGameplay } from '../analysis/timing/roles.ts';
import { keepingTime } from '../analysis/timing/timed.ts';
import { DIFFERENCE_LIMITS } from '../model/recordings/timed-play.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, verdictOf } from './audit.ts';
import { judgeSlowFrames } from './format-1/slow-device.ts';
import { magnitudesOf } from './refresh-rate/faults.ts';
import { groupsOf } from './refresh-rate/groups.ts';
import { asMetric, commonSpeed, coverageOf, doubtOf } from './refresh-rate/measured.ts';
import { asSentence, nameOf } from './refresh-rate/naming.ts';
import { shakeFault, speedFault, spiralFault } from './slow-device/faults.ts';
import { unplayed } from './unplayed.ts';

export const slowDevice = defineAudit({
  id: 'slow-device',
  question:
    'Does it keep its speed at 30 and 40 fps, without shaking, and avoid a spiral when steps cost more than a frame?',
  needs: ['gameplay', 'slowPlay'],
  thresholds: {
    speed: { value: DIFFERENCE_LIMITS.fail, about: 'Speed may differ from that at the reference rate by this share' },
    catchUpMs: { value: 400, about: 'The most play, in milliseconds, that one frame may run under load' },
  },
  judgeFormat1: (gameplay, { slowFrames }, thresholds) =>
    slowFrames && judgeSlowFrames(gameplay, slowFrames, thresholds),
  judge({ gameplay, slowPlay }, thresholds) {
    const notPlayed = unplayed(gameplay);
    if (notPlayed) return notPlayed;

    const { loop, overload, frameRuns } = slowPlay;
    const criteria = { steeredLooks: steeredLooks(gameplay.controls), warn: thresholds.speed, fail: thresholds.speed };
    const found = differencesIn(slowPlay, criteria);
    const worst = groupsOf(found).find(
      ({ leader }) => !found.calibration && isGameplay(leader.role) && leader.quantity !== 'spawn',
    );
    const speed = worst?.clearest.ratios ?? commonSpeed(keepingTime(found.assessed, criteria));
    const described = [...speed].map(([rateHz, ratio]) => `${ratio.toFixed(2)}x at ${rateHz} fps`).join(', ');
    const shake = findShake(frameRuns);
    const faults: Fault[] = [
      ...(shake ? [shakeFault(shake, loop)] : []),
      ...(overload ? spiralFault(overload, thresholds.catchUpMs, loop) : []),
    ];
    if (worst) {
      const { leader, clearest } = worst;
      const subject = found.isThroughout ? 'The game' : asSentence(nameOf(leader, slowPlay));
      const fault = speedFault(subject, { ratio: clearest.ratio, rateHz: clearest.worstHz }, described);
      faults.unshift({ ...fault, ...magnitudesOf(clearest), entity: leader.look, source: loop });
    }
    const evidence = {
      coverage: coverageOf(slowPlay, found),
      metrics: { speed: asMetric(speed), stepsPerFrame: overload?.stepsPerFrame },
    };
    const whyIncomplete = doubtOf(slowPlay, found, criteria, 'fps');
    // A warning is the worst that this audit finds, so what was not measured cannot outweigh one.
    if (whyIncomplete && faults.length === 0) return { verdict: 'inconclusive', summary: whyIncomplete, ...evidence };
    const summary = faults[0]?.message ?? `It keeps its speed${described && `: ${described}`}.`;
    return { verdict: verdictOf(faults), summary, faults, whyIncomplete, ...evidence };
  },
});
