import type { PlayRecording, Replayed } from '../../model/play-recording.ts';
import { SCREENSHOT } from '../../play/confirm.ts';
import { missingAt, SLACK_MS } from '../../play/recording/checkpoints.ts';
import { GLANCE_EVERY_MS, type Glance, glance } from '../../play/recording/glance.ts';
import { Replay } from '../../play/recording/replay.ts';
import type { GatherContext } from '../gatherer.ts';

const pictureAt = (context: GatherContext, recording: PlayRecording, atMs: number): Promise<string> =>
  context.open({}, async (session) => {
    await new Replay(session, recording).playUntil(atMs - SCREENSHOT.durationMs);
    return session.picture(SCREENSHOT.durationMs, SCREENSHOT.widthPx);
  });

/** Replays all of a recording, and compares what the game shows with its checkpoints. */
export async function verify(context: GatherContext, recording: PlayRecording): Promise<Replayed> {
  const { realMs, isExact, missed } = await context.open({ watching: true }, async (session) => {
    const beganMs = performance.now();
    const replay = new Replay(session, recording);
    const glances: Glance[] = [];
    async function glanceAt(atMs: number): Promise<void> {
      await replay.playUntil(atMs);
      glances.push(await glance(session, atMs));
    }
    const missedAmong = (checkpoints: PlayRecording['checkpoints']) =>
      checkpoints
        .map((checkpoint) => ({ checkpoint, missing: missingAt(checkpoint, glances) }))
        .find(({ missing }) => missing.length > 0);

    // Each checkpoint is looked at on time, and again and again for as long as the slack lasts.
    const offsetsMs = Array.from({ length: SLACK_MS / GLANCE_EVERY_MS }, (_, beat) => (beat + 1) * GLANCE_EVERY_MS);
    const { checkpoints } = recording;
    const timesMs = checkpoints.flatMap(({ atMs }) => [atMs, ...offsetsMs.flatMap((ms) => [atMs - ms, atMs + ms])]);
    for (const atMs of [...new Set(timesMs)].filter((ms) => ms > 0).sort((a, b) => a - b)) {
      const isOpen = (checkpoint: (typeof checkpoints)[number]): boolean =>
        checkpoint.atMs === atMs ||
        (Math.abs(checkpoint.atMs - atMs) <= SLACK_MS && (atMs < checkpoint.atMs || !!missedAmong([checkpoint])));
      if (checkpoints.some(isOpen)) await glanceAt(atMs);
      if (missedAmong(checkpoints.filter((checkpoint) => checkpoint.atMs + SLACK_MS < atMs))) break;
    }
    const { state, atMs: endMs } = checkpoints.at(-1) ?? {};
    return {
      realMs: Math.round(performance.now() - beganMs),
      isExact: !!state && glances.find(({ atMs }) => atMs === endMs)?.state === state,
      missed: missedAmong(checkpoints),
    };
  });
  if (!missed || isExact) return { realMs, isExact };
  return {
    realMs,
    isExact,
    astray: { ...missed, picture: await pictureAt(context, recording, missed.checkpoint.atMs) },
  };
}
