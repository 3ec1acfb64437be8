import { launchHost } from '../../browser/launch.ts';
import { openNetwork } from '../../browser/open-network.ts';
import type { Session } from '../../browser/session.ts';
import { SEED, Tabs, todayMs } from '../../browser/tabs.ts';
import { openGameWindow, openPanel, PANEL_SWITCH, type Panel } from '../../browser/windows.ts';
import type { PanelCommand } from '../../model/panel.ts';
import type { PlayRecording } from '../../model/play-recording.ts';
import { type Progress, playLive } from '../../play/recording/live.ts';
import { Recorder } from '../../play/recording/recorder.ts';
import { openTarget } from '../../target/open-target.ts';
import { sandboxFor } from '../record/record.ts';
import { LiveFindings, type Order } from './live-findings.ts';

const SAVE_EVERY_MS = 10_000;

export interface PlaySession extends Order {
  rateHz: number;
  /** Ends play, as the panel's button does. */
  signal: AbortSignal;
  /** Called as play goes on, so that a crash loses little, and at its end. */
  save(recording: PlayRecording): Promise<void>;
}

/** Lets a person play in a window, under the network rules of an audit. Resolves once they have finished. */
export async function playByHand({ rateHz, signal, save, ...order }: PlaySession): Promise<Recorder> {
  const { settings, options } = order;
  const conditions = { seed: SEED, epochMs: todayMs(), viewport: settings.viewport };
  let recorder = new Recorder(conditions);
  const audits = new LiveFindings(order);
  const commands: PanelCommand[] = [];
  const cleanUps: (() => unknown)[] = [() => audits.stop()];
  signal.addEventListener('abort', () => commands.push({ kind: 'finish' }));
  let panel: Panel | undefined;
  let saving = Promise.resolve();
  let savedMs = 0;

  function onProgress(progress: Progress): void {
    const { playedMs } = progress;
    if (audits.isDue(playedMs)) audits.audit(recorder.recording, recorder.password);
    const ratesHz = [...new Set([...settings.rates, rateHz])].sort((a, b) => a - b);
    panel?.show({ ...progress, ratesHz, findings: audits.findings, status: audits.status });
    if (playedMs - savedMs < SAVE_EVERY_MS) return;
    savedMs = playedMs;
    // The last save reports what goes wrong.
    saving = saving.then(() => save(recorder.recording)).catch(() => {});
  }

  try {
    const target = await openTarget(order.target, signal);
    cleanUps.push(target.close);
    const network = await openNetwork(target, settings, options);
    cleanUps.push(network.close);
    const sandbox = options.sandbox ?? (await sandboxFor(order.target, network, options));
    const host = await launchHost({ ...options, sandbox, window: 'play', args: [PANEL_SWITCH], signal });
    const { browser } = host;
    const tabs = new Tabs(browser, network, settings, target.url);
    cleanUps.push(host.close, () => tabs.close());
    panel = await openPanel(browser, settings.viewport.width, (command) => commands.push(command));
    await new Promise<void>((close, reject) => {
      browser.on('disconnected', close);
      function prepare(session: Session): Promise<void> {
        // A dev server that replaces its scripts makes the session begin again in a new window.
        const outdated = network.outdated();
        const own = new Recorder(conditions);
        recorder = own;
        return openGameWindow(
          session,
          (message) => own.hear(message, session),
          () => outdated.aborted || close(),
        );
      }
      const { seed, epochMs } = conditions;
      tabs
        .lend({ seed, epochMs, rateHz, live: true, paint: true, watching: true, fresh: true, prepare }, (session) =>
          playLive(session, { recorder, rateHz, commands, onProgress }),
        )
        .then(close, reject);
    });
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
    await saving;
    if (recorder.recording.durationMs > 0) await save(recorder.recording);
  }
  return recorder;
}
