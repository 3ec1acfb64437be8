import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession } from 'puppeteer-core';
import { AuditError } from '../model/errors.ts';
import { ignoreFailure } from './ignore-failure.ts';
import type { Traffic } from './network.ts';

/** A page whose thread does not come free for this long is stuck. */
const HANG_MS = 20_000;
const PING_MS = 500;

/** Notices a tab that has stopped answering. A busy one answers between two tasks. */
export class Watchdog {
  readonly #traffic: Traffic;
  readonly #stopped = new AbortController();
  /** When the ping that is still unanswered was sent. */
  #pingedMs = Infinity;

  constructor(cdp: CDPSession, traffic: Traffic, onHang: (error: AuditError) => void) {
    this.#traffic = traffic;
    ignoreFailure(this.#watch(cdp, onHang));
  }

  stop(): void {
    this.#stopped.abort();
  }

  /** Why the tab has not answered for this long, if it has not. */
  diagnose(silentMs: number): AuditError | undefined {
    const waitedMs = performance.now() - this.#pingedMs;
    if (waitedMs < silentMs) return undefined;
    const seconds = Math.round(waitedMs / 1000);
    // Commands also wait while a server has yet to answer a navigation.
    const waiting = this.#traffic.requests.find(
      ({ type, outcome, status }) => type === 'Document' && outcome === 'pending' && !status,
    );
    return waiting
      ? new AuditError('target', `${waiting.url} did not answer within ${seconds} s. Check its server.`)
      : new AuditError(
          'hang',
          `The page hung: a script ran for ${seconds} s without returning. Look for an endless loop.`,
        );
  }

  async #watch(cdp: CDPSession, onHang: (error: AuditError) => void): Promise<never> {
    for (;;) {
      await sleep(PING_MS, undefined, { signal: this.#stopped.signal });
      this.#pingedMs = performance.now();
      const limit = setTimeout(() => onHang(this.diagnose(0) as AuditError), HANG_MS).unref();
      await cdp.send('Runtime.evaluate', { expression: '0' }).catch(() => {});
      clearTimeout(limit);
      this.#pingedMs = Infinity;
    }
  }
}
