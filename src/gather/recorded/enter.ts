import type { Session, SessionOptions } from '../../browser/session.ts';
import { entryMsOf, markedMs, type PlayRecording, USUAL_RATE_HZ } from '../../model/play-recording.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Settings } from '../../model/settings.ts';
import type { RecordingId } from '../../model/trace.ts';
import { Replay } from '../../play/recording/replay.ts';

/** A load that is watched from its beginning is looked at seldom, and then closely for the last moment. */
const WATCHED = { everyMs: 1000, lastMs: 500 };

/** These mount the game themselves. */
const FROM_OUTSIDE: RecordingId[] = ['hub', 'entrance', 'mounts', 'remounts'];

/** How much of a recording leads to where a scenario begins. */
export const entryMsFor = (id: RecordingId, recording: PlayRecording, { mount }: Settings): number =>
  mount && FROM_OUTSIDE.includes(id) ? (markedMs(recording, 'mount') ?? 0) : entryMsOf(recording);

/** What still holds of a game at another moment of its recording. */
export const elsewhere = ({ features, ...gameplay }: Gameplay): Gameplay => ({ ...gameplay, start: [] });

/** Replays a recording as the way into a load, and leaves that load as its options describe it. */
export async function enterBy(
  recording: PlayRecording,
  untilMs: number,
  session: Session,
  { watching, rateHz }: SessionOptions,
  referenceHz: number,
): Promise<void> {
  const replay = new Replay(session, recording);
  // Such a load asks whether the game measures its display, so it has its own from the first frame.
  const keepsRate = rateHz !== undefined && rateHz !== referenceHz && rateHz !== USUAL_RATE_HZ;
  const play = (toMs: number) => replay.playUntil(toMs, ({ action }) => !keepsRate || action.kind !== 'rate');
  if (watching) {
    await session.call('setDetail', { gauges: false, minGapMs: WATCHED.everyMs });
    await play(untilMs - WATCHED.lastMs);
    await session.call('setDetail', { gauges: false, minGapMs: 0 });
    await session.takeMotion();
  }
  await play(untilMs);
  await replay.letGo();
  await session.call('setVisibility', 'visible');
  await session.call('setRate', rateHz ?? referenceHz, recording.seed);
}
