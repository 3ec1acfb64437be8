import { formatClock, type PlayRecording, type Replayed } from '../../model/play-recording.ts';
import { formatInput } from '../../model/recorded-input.ts';

const MAX_NAMED = 4;

/** A feature is its kind, then its name. */
const nameOf = (feature: string): string => `"${feature.replace(/^\w+ (text "(.*)"$)?/, '$2')}"`;

/** Where a replay went astray, or else how long it took. */
export function describeReplay(recording: PlayRecording & { file: string }, replayed: Replayed): string {
  const { file, durationMs, inputs } = recording;
  const { astray, realMs, isExact } = replayed;
  if (!astray) {
    const took = `${formatClock(durationMs)} of play in ${file} was replayed in ${(realMs / 1000).toFixed(1)} s`;
    if (!recording.checkpoints.at(-1)?.state) return `${took}.`;
    return `${took}, ${isExact ? 'to exactly the same end' : 'to an end that is not exactly the same'}.`;
  }
  const { atMs } = astray.checkpoint;
  const last = inputs.findLast((input) => input.atMs < atMs && !['point', 'turn', 'rate'].includes(input.action.kind));
  const after = last ? `, after "${formatInput(last)}"` : '';
  const missing = astray.missing.slice(0, MAX_NAMED).map(nameOf).join(', ');
  return `The replay of ${file} went astray by ${formatClock(atMs)}${after}: the game does not show ${missing}. The HTML report has both pictures. If the game has changed, record it again with loop-audit play.`;
}
