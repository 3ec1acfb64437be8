import { type ChildProcess, fork } from 'node:child_process';
import { withRecording } from '../../config/recording-settings.ts';
import type { AuditId } from '../../model/audit-id.ts';
import type { PanelFinding } from '../../model/panel.ts';
import { formatClock, PASSWORD_VARIABLE, type PlayRecording } from '../../model/play-recording.ts';
import type { Settings } from '../../model/settings.ts';
import type { Baseline } from '../baseline/baseline.ts';
import { selectAudits } from '../judge/judge.ts';
import type { Plan } from '../plan.ts';

/** The build puts findings-process.ts there. */
const FINDINGS_PROCESS = new URL('./findings.js', import.meta.url);
/** What a person can feel, and what takes seconds to tell. */
const LIVE_AUDITS: AuditId[] = ['refresh-rate', 'stall', 'errors'];
/** The first round begins after so much play, and a later one after so much more. */
const NEW_PLAY_MS = { first: 1000, later: 10_000 };

export interface Order {
  target: string;
  settings: Settings;
  options: Omit<Plan['recordOptions'], 'scenario' | 'window'>;
  baseline?: Baseline;
}

export interface Reply {
  findings: PanelFinding[];
  problem?: string;
}

/**
 * Audits what has been played so far, again and again. That is the ordinary audit in a headless browser, since rates that
 * changed under the person's hands would spoil the play. It has a process of its own, so that the game never waits for it.
 */
export class LiveFindings {
  status = 'Nothing has been audited yet.';
  readonly #found = new Map<string, PanelFinding>();
  readonly #order: Order;
  #child: ChildProcess | undefined;
  #auditedMs = 0;

  constructor(order: Order) {
    const only = selectAudits(order.settings).flatMap(({ id }) => (LIVE_AUDITS.includes(id) ? id : []));
    this.#order = { ...order, settings: { ...order.settings, only, tryFix: false, heapSnapshot: false } };
    if (only.length === 0) this.status = 'The audits that were chosen run when you finish.';
  }

  get findings(): PanelFinding[] {
    return [...this.#found.values()];
  }

  isDue(playedMs: number): boolean {
    const isEnough = playedMs - this.#auditedMs > NEW_PLAY_MS[this.#auditedMs > 0 ? 'later' : 'first'];
    return !this.#child && isEnough && this.#order.settings.only.length > 0;
  }

  audit(played: PlayRecording, password?: string): void {
    const { durationMs } = played;
    // The driver takes over where the person is now, and the last audit makes sure that the replay is true.
    const inputs = played.inputs.filter(({ action }) => action.kind !== 'mark');
    const recording = { ...played, file: 'recording', inputs, checkpoints: [], auditedMs: this.#auditedMs };
    const env = { ...process.env, [PASSWORD_VARIABLE]: password };
    const child = fork(FINDINGS_PROCESS, { stdio: ['ignore', 'ignore', 'ignore', 'ipc'], execArgv: [], env });
    this.#child = child;
    this.status = `Auditing up to ${formatClock(durationMs)}…`;
    let reply: Reply = { findings: [], problem: 'The audit stopped.' };
    child.on('error', () => {});
    child.once('message', (message: Reply) => {
      reply = message;
      child.disconnect();
    });
    child.once('exit', () => {
      for (const finding of reply.findings)
        this.#found.set(`${finding.audit} ${finding.place ?? finding.message}`, finding);
      this.status = reply.problem ?? `Audited up to ${formatClock(durationMs)}.`;
      this.#auditedMs = Math.max(1, durationMs);
      this.#child = undefined;
    });
    child.send({ ...this.#order, settings: withRecording(this.#order.settings, recording) });
  }

  stop(): void {
    if (this.#child?.connected) this.#child.disconnect();
  }
}
