import { setTimeout } from 'node:timers/promises';
import type { Browser, CDPSession } from 'puppeteer-core';
import { AuditError } from '../model/errors.ts';
import { PAGE_KEY, type PageOptions, RUNTIME_URL } from '../model/page-api.ts';
import type { Viewport } from '../model/settings.ts';
import runtime from '../page/main.ts?bundle';
import type { Network, Traffic } from './network.ts';

/** A page that is still loading after this long waits on something that play may not need. */
const LOAD_LIMIT_MS = 20_000;
/** A page whose thread does not come free for this long is stuck. */
const HANG_MS = 20_000;
const MAX_RELOADS = 12;
const PING_MS = 500;

export const RUNTIME = `globalThis[Symbol.for('${PAGE_KEY}')]`;

const runtimeWith = (options: PageOptions): string =>
  `((LOOP_AUDIT_OPTIONS) => {${runtime}})(${JSON.stringify(options)})\n//# sourceURL=${RUNTIME_URL}`;

/** A tab in a browser context of its own, driven without a Puppeteer page, which would cost time on every load. */
export class Tab {
  readonly cdp: CDPSession;
  readonly traffic: Traffic;
  readonly targetId: string;
  readonly workers = new Set<CDPSession>();
  /** Documents committed since the last `load`. */
  documents = 0;
  isAdvancing = false;
  /** Requests so far for what the page cannot see loading: modules and media. */
  requests = 0;
  /** Rejects when the tab crashes or hangs. */
  readonly broken: Promise<never>;
  readonly #contextId: string;
  readonly #origins = new Set<string>();
  readonly #closed = new AbortController();
  /** When the ping that is still unanswered was sent. */
  #pingedMs = Infinity;
  /** Documents since game time last passed. */
  reloads = 0;
  #source = '';
  #scriptIds: string[] = [];
  #loaded: Promise<void> = Promise.resolve();
  #break: (error: AuditError) => void = () => {};

  static async open(browser: CDPSession, { proxyServer, proxyBypassList, attach }: Network): Promise<Tab> {
    const { browserContextId } = await browser.send('Target.createBrowserContext', { proxyServer, proxyBypassList });
    const { targetId } = await browser.send('Target.createTarget', { url: 'about:blank', browserContextId });
    const { targetInfo } = await browser.send('Target.getTargetInfo', { targetId });
    const cdp = await (browser.connection() as NonNullable<ReturnType<CDPSession['connection']>>).createSession(
      targetInfo,
    );
    const [traffic] = await Promise.all([
      attach(cdp),
      cdp.send('Page.enable'),
      cdp.send('Inspector.enable'),
      cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      cdp.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
    ]);
    return new Tab(cdp, traffic, targetId, browserContextId);
  }

  private constructor(cdp: CDPSession, traffic: Traffic, targetId: string, contextId: string) {
    this.cdp = cdp;
    this.traffic = traffic;
    this.targetId = targetId;
    this.#contextId = contextId;
    this.broken = new Promise((_, reject) => {
      this.#break = reject;
    });
    this.#tell(this.broken);
    this.#followDocuments();
    this.#followWorkers(cdp);
    cdp.on('Network.requestWillBeSent', ({ type }) => {
      if (type !== 'Script' && type !== 'Media') return;
      this.requests++;
      if (this.isAdvancing) this.#tell(cdp.send('Runtime.evaluate', { expression: `${RUNTIME}.interrupt()` }));
      this.isAdvancing = false;
    });
    cdp.on('Page.javascriptDialogOpening', () => this.#tell(cdp.send('Page.handleJavaScriptDialog', { accept: true })));
    cdp.on('Inspector.targetCrashed', () =>
      this.#break(
        new AuditError(
          'crash',
          'The page crashed the browser tab, most likely by running out of memory. Look for a list that grows without end.',
        ),
      ),
    );
    this.#tell(this.#watchForHang());
  }

  async install(options: PageOptions, scripts: string[], { width, height }: Viewport): Promise<void> {
    this.#source = runtimeWith(options);
    const [added] = await Promise.all([
      Promise.all(
        [this.#source, ...scripts].map((source) => this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source })),
      ),
      this.cdp.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false }),
    ]);
    this.#scriptIds = added.map(({ identifier }) => identifier);
  }

  async load(url: string): Promise<void> {
    this.traffic.reset();
    this.documents = this.reloads = 0;
    const { errorText } = await this.cdp.send('Page.navigate', { url });
    const { status = 200, reason } = this.traffic.requests.find(({ type }) => type === 'Document') ?? {};
    if (status >= 400) throw new AuditError('target', `${url} answered with HTTP ${status}. Check the address.`);
    if (errorText) {
      throw new AuditError(
        'target',
        `${url} did not load: ${reason ?? errorText}. Check the address, and that its server is running.`,
      );
    }
    await this.settled();
  }

  /** Resolves once no document and no file is loading. */
  async settled(): Promise<void> {
    for (let loaded: Promise<void> | undefined; loaded !== this.#loaded; await loaded) loaded = this.#loaded;
    await this.traffic.idle();
  }

  /** Leaves the game and drops what it stored. The HTTP and code caches stay, which is why tabs are reused. */
  async clear(): Promise<void> {
    await Promise.all(
      this.#scriptIds.map((identifier) => this.cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier })),
    );
    await this.cdp.send('Page.navigate', { url: 'about:blank' });
    await this.#loaded;
    const storageTypes = 'cookies,local_storage,indexeddb,cache_storage,service_workers,file_systems';
    await Promise.all([
      this.cdp.send('Page.resetNavigationHistory'),
      ...[...this.#origins].map((origin) => this.cdp.send('Storage.clearDataForOrigin', { origin, storageTypes })),
    ]);
    this.#origins.clear();
  }

  /** A Puppeteer page for this tab, for a user's own scenario. */
  async page(browser: Browser): ReturnType<Browser['newPage']> {
    const target = await browser.waitForTarget((each) => Reflect.get(each, '_targetId') === this.targetId);
    return target.asPage();
  }

  close(): void {
    this.#closed.abort();
    const browserContextId = this.#contextId;
    this.#tell(this.cdp.connection()?.send('Target.disposeBrowserContext', { browserContextId }));
  }

  /** For a command whose failure only means that the tab has gone. */
  #tell(command: Promise<unknown> | undefined): void {
    command?.catch(() => {});
  }

  #followDocuments(): void {
    let done = (): void => {};
    const begin = ({ frameId }: { frameId: string }): void => {
      if (frameId !== this.targetId) return;
      const earlier = done;
      this.#loaded = new Promise((resolve) => {
        const limit = globalThis.setTimeout(resolve, LOAD_LIMIT_MS).unref();
        done = () => {
          clearTimeout(limit);
          resolve();
        };
      });
      earlier();
    };
    this.cdp.on('Page.frameStartedLoading', begin);
    this.cdp.on('Page.frameStoppedLoading', ({ frameId }) => frameId === this.targetId && done());
    this.cdp.on('Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId) this.documents++;
      if (!frame.parentId && ++this.reloads > MAX_RELOADS) {
        this.#break(
          new AuditError('hang', 'The page reloads again and again. Look for a reload or a redirect at start-up.'),
        );
      }
      if (/^https?:/.test(frame.securityOrigin)) this.#origins.add(frame.securityOrigin);
      // The runtime moves animations itself.
      this.#tell(this.cdp.send('Animation.setPlaybackRate', { playbackRate: 0 }));
    });
  }

  /** Scripts for new documents do not reach workers. The runtime goes in while each waits to start. */
  #followWorkers(parent: CDPSession): void {
    parent.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const child = parent.connection()?.session(sessionId);
      if (!child) return;
      if (targetInfo.type === 'worker') {
        this.workers.add(child);
        this.#followWorkers(child);
        // A worker that waits to start has no globals yet, so it is stopped again before its first script.
        child.once('Debugger.paused', () => {
          this.#tell(child.send('Runtime.evaluate', { expression: this.#source }));
          this.#tell(child.send('Debugger.disable'));
        });
        this.#tell(child.send('Debugger.enable'));
        this.#tell(child.send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptExecution' }));
        this.#tell(
          child.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
        );
      }
      this.#tell(child.send('Runtime.runIfWaitingForDebugger'));
    });
    parent.on('Target.detachedFromTarget', ({ sessionId }) => {
      for (const worker of this.workers) if (worker.id() === sessionId) this.workers.delete(worker);
    });
  }

  /** Why the tab has not answered for this long, if it has not. */
  diagnose(silentMs: number): AuditError | undefined {
    const seconds = Math.round((performance.now() - this.#pingedMs) / 1000);
    if (performance.now() - this.#pingedMs < silentMs) return undefined;
    // Commands also wait while a server has yet to answer a navigation.
    const waiting = this.traffic.requests.find(
      ({ type, outcome, status }) => type === 'Document' && outcome === 'pending' && !status,
    );
    return waiting
      ? new AuditError('target', `${waiting.url} did not answer within ${seconds} s. Check its server.`)
      : new AuditError(
          'hang',
          `The page hung: a script ran for ${seconds} s without returning. Look for an endless loop.`,
        );
  }

  async #watchForHang(): Promise<never> {
    const { signal } = this.#closed;
    for (;;) {
      await setTimeout(PING_MS, undefined, { signal });
      this.#pingedMs = performance.now();
      const limit = globalThis.setTimeout(() => this.#break(this.diagnose(0) as AuditError), HANG_MS).unref();
      await this.cdp.send('Runtime.evaluate', { expression: '0' }).catch(() => {});
      clearTimeout(limit);
      this.#pingedMs = Infinity;
    }
  }
}
