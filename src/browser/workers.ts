import type { CDPSession, Protocol } from 'puppeteer-core';
import backgroundGuard from '../page/background-worker.ts?bundle';
import { ignoreFailure } from './ignore-failure.ts';
import { writesHeldScript } from './runtime.ts';

export const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };

/** Shared workers belong to no tab. The browser announces them, with their context. */
export async function announceSharedWorkers(browser: CDPSession): Promise<void> {
  // Puppeteer would let these workers start before they are guarded. It leaves out pages itself.
  const leftOut = ['page', 'shared_worker', 'service_worker'].map((type) => ({ type, exclude: true }));
  await browser.connection()?.send('Target.setAutoAttach', { ...AUTO_ATTACH, filter: [...leftOut, {}] });
  await browser.send('Target.setAutoAttach', { ...AUTO_ATTACH, filter: [{ type: 'shared_worker' }] });
}

/** One tab's workers. Scripts for new documents do not reach them, so each gets ours before its first statement. */
export class Workers {
  readonly dedicated = new Set<CDPSession>();
  /** What a dedicated worker is given. */
  runtime = '';
  readonly #background = new Set<CDPSession>();
  readonly #stops: (() => void)[] = [];
  #writesHeld = false;

  /** Follows the workers that a tab or a worker starts. From the browser, it takes those of one context. */
  follow(parent: CDPSession, contextId?: string): void {
    const onAttached = ({ sessionId, targetInfo }: Protocol.Target.AttachedToTargetEvent): void => {
      const child = parent.connection()?.session(sessionId);
      if (!child || (contextId && targetInfo.browserContextId !== contextId)) return;
      if (targetInfo.type === 'worker') this.#prepareDedicated(child);
      if (['shared_worker', 'service_worker'].includes(targetInfo.type)) this.#prepareBackground(child);
      ignoreFailure(child.send('Runtime.runIfWaitingForDebugger'));
    };
    const onDetached = ({ sessionId }: Protocol.Target.DetachedFromTargetEvent): void => {
      for (const all of [this.dedicated, this.#background]) {
        for (const worker of all) if (worker.id() === sessionId) all.delete(worker);
      }
    };
    parent.on('Target.attachedToTarget', onAttached).on('Target.detachedFromTarget', onDetached);
    if (contextId) {
      this.#stops.push(() =>
        parent.off('Target.attachedToTarget', onAttached).off('Target.detachedFromTarget', onDetached),
      );
    }
  }

  /** Holds for later workers too. No answer is awaited, since a worker may be blocked. */
  holdWrites(held: boolean): void {
    this.#writesHeld = held;
    for (const worker of [...this.dedicated, ...this.#background]) {
      ignoreFailure(worker.send('Runtime.evaluate', { expression: writesHeldScript(held) }));
    }
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  #inject(worker: CDPSession, script: string): void {
    ignoreFailure(worker.send('Runtime.evaluate', { expression: writesHeldScript(this.#writesHeld) + script }));
  }

  #prepareDedicated(worker: CDPSession): void {
    this.dedicated.add(worker);
    this.follow(worker);
    // A worker that waits to start has no globals yet, so it is stopped again once it has.
    worker.once('Debugger.paused', () => {
      this.#inject(worker, this.runtime);
      ignoreFailure(worker.send('Debugger.disable'));
    });
    ignoreFailure(worker.send('Debugger.enable'));
    ignoreFailure(worker.send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptExecution' }));
    ignoreFailure(worker.send('Target.setAutoAttach', AUTO_ATTACH));
  }

  #prepareBackground(worker: CDPSession): void {
    const guard = (): void => this.#inject(worker, `(() => {${backgroundGuard}})()`);
    this.#background.add(worker);
    guard();
    // A worker that a later load starts again keeps its session, and waits as a new one does.
    worker.on('Inspector.targetReloadedAfterCrash', () => {
      guard();
      ignoreFailure(worker.send('Runtime.runIfWaitingForDebugger'));
    });
  }
}
