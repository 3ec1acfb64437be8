import { steeredLooks } from '../../analysis/path.ts';
import { differencesIn, isSuspect } from '../../analysis/timing/differences.ts';
import { formatClock, type PlayRecording } from '../../model/play-recording.ts';
import { DIFFERENCE_LIMITS, type TimedPlay } from '../../model/recordings/timed-play.ts';
import type { GatherContext } from '../gatherer.ts';
import { recordTimedPlay } from '../timed-play.ts';
import { sweep } from './sweep.ts';

const MAX_CLOSER_LOOKS = 3;

/**
 * Compares rates from where the driver takes over. If nothing fails there, it looks all along the recording, and compares
 * them again from each moment at which something seemed off. `contextAt` gives a context whose play begins at such a moment.
 */
export async function timeRecording(
  context: GatherContext,
  recording: PlayRecording,
  contextAt: (atMs: number) => GatherContext,
): Promise<TimedPlay> {
  const { controls, state } = await context.need('gameplay');
  const limits = { ...DIFFERENCE_LIMITS, ...context.settings.thresholds['refresh-rate'] };
  const criteria = { steeredLooks: steeredLooks(controls), ...limits };
  const fails = (timed: TimedPlay): boolean => differencesIn(timed, criteria).differences.some((each) => each.fails);
  const first = await recordTimedPlay(context);
  const { calibration } = differencesIn(first, criteria);
  if (state !== 'playing' || first.ratesHz.length < 2 || calibration || fails(first)) return first;

  let leads = await sweep(context, recording, criteria);
  for (let count = 0; leads[0] && count < MAX_CLOSER_LOOKS; count++) {
    const [{ signal, atMs }] = leads;
    const timed = await recordTimedPlay(contextAt(atMs));
    const { assessed, unsettled } = differencesIn(timed, criteria);
    if (fails(timed)) {
      context.note(`The refresh-rate findings are from ${formatClock(atMs)} in the recording.`);
      return timed;
    }
    const isCompared = (look: string): boolean => assessed.some(({ looks }) => looks.includes(look));
    if (unsettled.length > 0 || (isSuspect(signal) && !isCompared(signal.look))) doubt(context, signal.look, atMs);
    leads = leads.filter(
      (lead) => lead.signal.look !== signal.look && (lead.atMs !== atMs || !isCompared(lead.signal.look)),
    );
  }
  const left = leads.find(({ signal }) => isSuspect(signal));
  if (left) doubt(context, left.signal.look, left.atMs);
  return first;
}

function doubt(context: GatherContext, look: string, atMs: number): void {
  const advice = `Add "${Math.round(atMs)} mark play" to its inputs, to audit from there.`;
  context.gap(
    `At ${formatClock(atMs)} in the recording, ${look} seemed to differ, and a closer look could not tell. ${advice}`,
  );
}
