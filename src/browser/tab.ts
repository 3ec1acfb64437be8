import type { Browser, CDPSession, Protocol, Target } from 'puppeteer-core';
import { AuditError } from '../model/errors.ts';
import type { Viewport } from '../model/viewport.ts';
import { ignoreFailure } from './ignore-failure.ts';
import type { Network, Traffic } from './network.ts';
import { RUNTIME, writesHeldScript } from './runtime.ts';
import { Watchdog } from './watchdog.ts';
import { AUTO_ATTACH, Workers } from './workers.ts';

/** A page that is still loading after this long waits on something that play may not need. */
const LOAD_LIMIT_MS = 20_000;
const MAX_RELOADS = 12;
/** The browser composites only this much of a page that nobody looks at. The page cannot tell, and a screenshot has it whole. */
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1, scale: 1 };

/** A tab in a browser context of its own, driven without a Puppeteer page, which would cost time on every load. */
export class Tab {
  readonly cdp: CDPSession;
  readonly traffic: Traffic;
  readonly targetId: string;
  readonly watchdog: Watchdog;
  /** Documents committed since the last `load`. */
  documents = 0;
  /** Game time is running, so a request for a module must stop it. */
  isAdvancing = false;
  /** Requests so far for what the page cannot see loading: modules and media. */
  requests = 0;
  /** A page in this tab has asked to load a document anew. */
  hasNavigated = false;
  /** Rejects when the tab crashes or hangs. */
  readonly broken: Promise<never>;
  readonly #workers = new Workers();
  readonly #contextId: string;
  readonly #origins = new Set<string>();
  /** Documents since game time last passed. */
  reloads = 0;
  #scriptIds: string[] = [];
  /** For as long as only one pixel is composited. */
  #wholeMetrics: Protocol.Emulation.SetDeviceMetricsOverrideRequest | undefined;
  #loaded: Promise<void> = Promise.resolve();
  /** Ends the session that the tab is lent to. */
  break: (error: Error) => void = () => {};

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
      // With the overlay on, a move of the mouse or a finger is not held back for the next real frame.
      cdp.send('DOM.enable'),
      cdp.send('Overlay.enable'),
      cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      cdp.send('Target.setAutoAttach', AUTO_ATTACH),
    ]);
    return new Tab(browser, cdp, traffic, targetId, browserContextId);
  }

  private constructor(browser: CDPSession, cdp: CDPSession, traffic: Traffic, targetId: string, contextId: string) {
    this.cdp = cdp;
    this.traffic = traffic;
    this.targetId = targetId;
    this.#contextId = contextId;
    this.broken = new Promise((_, reject) => {
      this.break = reject;
    });
    ignoreFailure(this.broken);
    this.#followDocuments();
    this.#workers.follow(cdp);
    this.#workers.follow(browser, contextId);
    cdp.on('Network.requestWillBeSent', ({ type }) => {
      if (type !== 'Script' && type !== 'Media') return;
      this.requests++;
      if (this.isAdvancing) ignoreFailure(cdp.send('Runtime.evaluate', { expression: `${RUNTIME}.interrupt()` }));
      this.isAdvancing = false;
    });
    cdp.on('Page.javascriptDialogOpening', () =>
      ignoreFailure(cdp.send('Page.handleJavaScriptDialog', { accept: true })),
    );
    cdp.on('Inspector.targetCrashed', () =>
      this.break(
        new AuditError(
          'crash',
          'The page crashed the browser tab, most likely by running out of memory. Look for a list that grows without end.',
        ),
      ),
    );
    this.watchdog = new Watchdog(cdp, traffic, this.break);
  }

  get workers(): Set<CDPSession> {
    return this.#workers.dedicated;
  }

  async install(runtime: string, scripts: string[], { width, height }: Viewport, isPainted: boolean): Promise<void> {
    this.#workers.runtime = runtime;
    const metrics = { width, height, deviceScaleFactor: 1, mobile: false };
    this.#wholeMetrics = isPainted ? undefined : metrics;
    const [added] = await Promise.all([
      Promise.all(
        [runtime, ...scripts].map((source) => this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source })),
      ),
      this.cdp.send('Emulation.setDeviceMetricsOverride', isPainted ? metrics : { ...metrics, viewport: ONE_PIXEL }),
    ]);
    this.#scriptIds = added.map(({ identifier }) => identifier);
  }

  /** A finger and the wheel reach only what is composited. */
  async compositeWhole(): Promise<void> {
    const metrics = this.#wholeMetrics;
    if (!metrics) return;
    this.#wholeMetrics = undefined;
    await this.cdp.send('Emulation.setDeviceMetricsOverride', metrics);
    // It waits for the first frame of that size.
    await this.cdp.send('Page.captureScreenshot', { format: 'jpeg', quality: 0, optimizeForSpeed: true });
  }

  async load(url: string): Promise<void> {
    this.traffic.reset();
    this.#workers.holdWrites(false);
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
    // No game time passes, but what the page began as it loaded comes to its end. The page may leave meanwhile.
    await this.cdp
      .send('Runtime.evaluate', { expression: `${RUNTIME}.advance(0, 0)`, awaitPromise: true })
      .catch(() => {});
    await this.settled();
  }

  /** Keeps the game's writes from its servers, or lets them through, also in frames and workers that are yet to come. */
  async holdWrites(held: boolean): Promise<void> {
    if (held) this.traffic.blockWrites();
    else this.traffic.unblockWrites();
    this.#workers.holdWrites(held);
    const script = { source: writesHeldScript(held), runImmediately: true };
    this.#scriptIds.push((await this.cdp.send('Page.addScriptToEvaluateOnNewDocument', script)).identifier);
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
    const isThisTab = async (target: Target): Promise<boolean> => {
      const session = await target.createCDPSession();
      const { targetInfo } = await session.send('Target.getTargetInfo').finally(() => session.detach());
      return targetInfo.targetId === this.targetId;
    };
    // Another tab may close while it is asked.
    const target = await browser.waitForTarget((each) => each.type() === 'page' && isThisTab(each).catch(() => false));
    return target.asPage();
  }

  close(): void {
    this.watchdog.stop();
    this.#workers.close();
    const browserContextId = this.#contextId;
    ignoreFailure(this.cdp.connection()?.send('Target.disposeBrowserContext', { browserContextId }));
  }

  #followDocuments(): void {
    let done = (): void => {};
    const begin = ({ frameId }: { frameId: string }): void => {
      if (frameId !== this.targetId) return;
      const earlier = done;
      this.#loaded = new Promise((resolve) => {
        const limit = setTimeout(resolve, LOAD_LIMIT_MS).unref();
        done = () => {
          clearTimeout(limit);
          resolve();
        };
      });
      earlier();
    };
    this.cdp.on('Page.frameRequestedNavigation', ({ reason }) => {
      this.hasNavigated ||= reason !== 'initialFrameNavigation';
    });
    this.cdp.on('Page.frameStartedLoading', begin);
    this.cdp.on('Page.frameStoppedLoading', ({ frameId }) => frameId === this.targetId && done());
    this.cdp.on('Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId) this.documents++;
      if (!frame.parentId && ++this.reloads > MAX_RELOADS) {
        this.break(
          new AuditError('hang', 'The page reloads again and again. Look for a reload or a redirect at start-up.'),
        );
      }
      if (/^https?:/.test(frame.securityOrigin)) this.#origins.add(frame.securityOrigin);
      // The runtime moves animations itself.
      ignoreFailure(this.cdp.send('Animation.setPlaybackRate', { playbackRate: 0 }));
    });
  }
}
