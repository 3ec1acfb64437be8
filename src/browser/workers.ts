import type { CDPSession } from 'puppeteer-core';
import { tell } from './tell.ts';

export const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };

/** Scripts for new documents do not reach workers, so the runtime goes into each before its first statement. */
export function followWorkers(parent: CDPSession, workers: Set<CDPSession>, runtime: () => string): void {
  parent.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
    const child = parent.connection()?.session(sessionId);
    if (!child) return;
    if (targetInfo.type === 'worker') {
      workers.add(child);
      followWorkers(child, workers, runtime);
      // A worker that waits to start has no globals yet, so it is stopped again once it has.
      child.once('Debugger.paused', () => {
        tell(child.send('Runtime.evaluate', { expression: runtime() }));
        tell(child.send('Debugger.disable'));
      });
      tell(child.send('Debugger.enable'));
      tell(child.send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptExecution' }));
      tell(child.send('Target.setAutoAttach', AUTO_ATTACH));
    }
    tell(child.send('Runtime.runIfWaitingForDebugger'));
  });
  parent.on('Target.detachedFromTarget', ({ sessionId }) => {
    for (const worker of workers) if (worker.id() === sessionId) workers.delete(worker);
  });
}
