import { travellers } from '../analysis/path.ts';
import { typicalRepeats } from '../analysis/repeats.ts';
import type { Gameplay } from '../model/recordings/gameplay.ts';
import { type FrameRun, type RateComparison, WINDOW } from '../model/recordings/timed-play.ts';
import { defineAudit, type Judgement } from './audit.ts';
import { unplayed } from './unplayed.ts';

const percent = (share: number): string => `${Math.round(share * 100)}%`;

const travelsInFramebuffer = ({ motions }: FrameRun): boolean =>
  motions.flatMap(travellers).some(({ witness }) => witness === 'pixels');

interface Frames extends Pick<RateComparison, 'frameRuns' | 'loop'> {
  referenceHz: number;
  /** Something changes, though it may not move. */
  hasSignals?: boolean;
}

function judgeFrames(
  gameplay: Gameplay,
  { frameRuns, loop, referenceHz, hasSignals }: Frames,
  repeatedFrames: number,
): Judgement {
  const notPlayed = unplayed(gameplay);
  if (notPlayed) return notPlayed;
  const faster = frameRuns.filter(({ rateHz }) => rateHz > referenceHz);
  if (faster.length === 0) return { verdict: 'skipped', summary: 'No rate above the reference was asked for.' };

  const measured = faster.flatMap(typicalRepeats);
  const [worst] = measured.toSorted((a, b) => b.share - a.share);
  if (!worst) {
    if (faster.some(travelsInFramebuffer)) {
      const summary =
        'The game draws into its own framebuffer, which is seen too coarsely to tell whether motion is even. List what moves in window.loopAudit.entities, or pass --skip smoothness.';
      return { verdict: 'inconclusive', summary };
    }
    const timed = faster.some(({ motions }) => motions.some(({ tracks }) => tracks.length > 0)) || hasSignals;
    return timed
      ? { verdict: 'skipped', summary: 'Nothing travels steadily, so nothing can judder.' }
      : {
          verdict: 'inconclusive',
          summary: 'Nothing could be followed. Pass --start steps that end with the game in motion.',
        };
  }
  const metrics = {
    repeatedFrames: Object.fromEntries(measured.map(({ rateHz, share }) => [rateHz, Number(share.toFixed(2))])),
  };
  if (worst.share <= repeatedFrames) return { verdict: 'pass', summary: 'Motion is even at high rates.', metrics };

  const message = `At ${worst.rateHz} Hz objects move only ${Math.round(worst.movesPerSecond)} times a second, so ${percent(worst.share)} of frames repeat the last one.`;
  return {
    verdict: 'warn',
    summary: message,
    faults: [
      {
        kind: 'repeated-frames',
        level: 'warn',
        message,
        measured: measured.map(({ rateHz, share }) => `${percent(share)} at ${rateHz} Hz`).join(', '),
        expected: `at most ${percent(repeatedFrames)}`,
        magnitude: worst.share,
        magnitudes: metrics.repeatedFrames,
        source: loop,
        fix: 'Draw in every frame, between the last two simulation steps: x = lastX + (x - lastX) * owed / step.',
      },
    ],
    metrics,
  };
}

export const smoothness = defineAudit({
  id: 'smoothness',
  question: 'Is motion even at high rates (interpolated rendering)?',
  needs: ['gameplay', 'timedPlay'],
  thresholds: {
    repeatedFrames: { value: 0.25, about: 'The share of frames in which a moving entity may stand still' },
  },
  judgeFormat1(gameplay, { rates }, { repeatedFrames }) {
    const [first] = rates?.rounds ?? [];
    const frames = {
      frameRuns: first?.others ?? [],
      loop: rates?.loop,
      referenceHz: first?.baseline.rateHz ?? 0,
      hasSignals: first?.baseline.motions.some(({ tracks }) => tracks.length > 0),
    };
    return rates && judgeFrames(gameplay, frames, repeatedFrames);
  },
  judge({ gameplay, timedPlay: { frameRuns, loop, ratesHz, pairs } }, { repeatedFrames }) {
    const hasSignals = pairs.windows.some(({ sample }) => sample.entities.length + sample.gauges.length > 0);
    const tracks = frameRuns.flatMap(({ motions }) => motions.flatMap(travellers));
    return {
      ...judgeFrames(gameplay, { frameRuns, loop, referenceHz: ratesHz[0] as number, hasSignals }, repeatedFrames),
      coverage: {
        playedMs: frameRuns.flatMap(({ motions }) => motions).length * 2 * WINDOW.cells * WINDOW.cellMs,
        signals: tracks.length,
      },
    };
  },
});
