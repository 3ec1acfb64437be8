import type { Session } from '../../browser/session.ts';
import { sendKeys } from '../../model/devices/keyboard.ts';
import { HIDDEN_MS, type PanelCommand, type PanelState } from '../../model/panel.ts';
import { MAX_RECORDING_MS } from '../../model/play-recording.ts';
import type { RecordedEvent } from '../../model/recorded-input.ts';
import { type Recorder, toMicroseconds } from './recorder.ts';
import { AFTER_FRAME_MS, Replay } from './replay.ts';

/** Time that the machine has fallen behind by more than this is given up, as when a file loads. */
const MAX_OWED_MS = 300;
const SHOW_EVERY_MS = 500;

export type Progress = Pick<PanelState, 'rateHz' | 'playedMs' | 'pace' | 'mark'>;

export interface Live {
  recorder: Recorder;
  rateHz: number;
  /** What the panel has asked for, to be taken off the front. */
  commands: PanelCommand[];
  onProgress(progress: Progress): void;
}

/** Runs the game's clock at the pace of the real one, until the panel says to finish. */
export async function playLive(session: Session, { recorder, commands, onProgress, ...first }: Live): Promise<void> {
  const replay = new Replay(session, recorder.recording);
  const progress: Progress = { rateHz: first.rateHz, playedMs: 0, pace: 1 };
  /** The real time at which game time was 0, and both times when the panel was last told. */
  let originMs = performance.now();
  let shown = { realMs: originMs, gameMs: 0 };

  /** Does it as a replay will. */
  async function give(event: RecordedEvent): Promise<void> {
    const { nowMs } = recorder;
    await replay.playUntil(nowMs);
    recorder.nowMs = nowMs;
    recorder.add(event);
    await replay.send(event);
  }

  async function obey(command: Exclude<PanelCommand, { kind: 'finish' }>): Promise<void> {
    if (command.kind === 'key') return sendKeys(session.dispatcher, [command.code], command.isDown);
    if (command.kind === 'rate') progress.rateHz = command.rateHz;
    if (command.kind === 'mark') progress.mark = command.name;
    if (command.kind !== 'hide') return give(command);
    await give({ kind: 'tab', isHidden: true });
    const backMs = recorder.nowMs + HIDDEN_MS;
    await session.advance(backMs + AFTER_FRAME_MS - session.nowMs);
    recorder.nowMs = toMicroseconds(backMs);
    await give({ kind: 'tab', isHidden: false });
    originMs = performance.now() - session.nowMs;
    shown = { realMs: performance.now(), gameMs: session.nowMs };
  }

  async function keepUp(): Promise<void> {
    await session.call('awaitDisplay');
    const aheadMs = performance.now() - session.nowMs;
    if (aheadMs - originMs > MAX_OWED_MS) originMs = aheadMs - 1000 / progress.rateHz;
    const frames = Math.round(((aheadMs - originMs) * progress.rateHz) / 1000);
    if (frames > 0) await session.advanceFrames(frames);
    if (recorder.isGlanceDue) await recorder.glance(session);
  }

  // The person's first input does not go through the session, which would do this itself.
  await session.blockWrites();
  await give({ kind: 'rate', rateHz: first.rateHz });
  while (session.nowMs < MAX_RECORDING_MS - HIDDEN_MS - MAX_OWED_MS) {
    const command = commands.shift();
    if (command?.kind === 'finish') break;
    await (command ? obey(command) : keepUp());
    const realMs = performance.now() - shown.realMs;
    if (realMs >= SHOW_EVERY_MS) {
      progress.pace = (progress.pace + (session.nowMs - shown.gameMs) / realMs) / 2;
      shown = { realMs: performance.now(), gameMs: session.nowMs };
    }
    if (command || realMs >= SHOW_EVERY_MS) onProgress({ ...progress, playedMs: session.nowMs });
  }
  await (await recorder.glance(session)).picture;
}
