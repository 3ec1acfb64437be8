import { steeredLooks } from '../../analysis/path.ts';
import { differencesIn, isSuspect } from '../../analysis/timing/differences.ts';
import { formatClock, type PlayRecording } from '../../model/play-recording.ts';
import { DIFFERENCE_LIMITS, type TimedPlay } from '../../model/recordings/timed-play.ts';
import type { Studio } from '../scenario.ts';
import { recordTimedPlay } from '../timed-play.ts';
import { sweep } from './sweep.ts';

const MAX_CLOSER_LOOKS = 3;

/**
 * Compares rates from where the driver takes over. If nothing fails there, it looks all along the recording, and compares
 * them again from each moment at which something seemed off. `studioAt` gives a studio whose play begins at such a moment.
 */
export async function timeRecording(
  studio: Studio,
  recording: PlayRecording,
  studioAt: (atMs: number) => Studio,
): Promise<TimedPlay> {
  const { controls, state } = await studio.need('gameplay');
  const limits = { ...DIFFERENCE_LIMITS, ...studio.settings.thresholds['refresh-rate'] };
  const criteria = { steeredLooks: steeredLooks(controls), ...limits };
  const fails = (timed: TimedPlay): boolean => differencesIn(timed, criteria).differences.some((each) => each.fails);
  const first = await recordTimedPlay(studio);
  const { calibration } = differencesIn(first, criteria);
  if (state !== 'playing' || first.ratesHz.length < 2 || calibration || fails(first)) return first;

  let leads = await sweep(studio, recording, criteria);
  for (let count = 0; leads[0] && count < MAX_CLOSER_LOOKS; count++) {
    const [{ signal, atMs }] = leads;
    const timed = await recordTimedPlay(studioAt(atMs));
    const { assessed, unsettled } = differencesIn(timed, criteria);
    if (fails(timed)) {
      studio.note(`The refresh-rate findings are from ${formatClock(atMs)} in the recording.`);
      return timed;
    }
    const isCompared = (look: string): boolean => assessed.some(({ looks }) => looks.includes(look));
    if (unsettled.length > 0 || (isSuspect(signal) && !isCompared(signal.look))) doubt(studio, signal.look, atMs);
    leads = leads.filter(
      (lead) => lead.signal.look !== signal.look && (lead.atMs !== atMs || !isCompared(lead.signal.look)),
    );
  }
  const left = leads.find(({ signal }) => isSuspect(signal));
  if (left) doubt(studio, left.signal.look, left.atMs);
  return first;
}

function doubt(studio: Studio, look: string, atMs: number): void {
  const advice = `Add "${Math.round(atMs)} mark play" to its inputs, to audit from there.`;
  studio.gap(
    `At ${formatClock(atMs)} in the recording, ${look} seemed to differ, and a closer look could not tell. ${advice}`,
  );
}
