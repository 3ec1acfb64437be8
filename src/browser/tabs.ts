import type { Browser, CDPSession, Page } from 'puppeteer-core';
import type { AuditError } from '../model/errors.ts';
import { memoize } from '../model/memoize.ts';
import type { Settings } from '../model/settings.ts';
import { GameSession, type Tally } from './game-session.ts';
import type { Network, Rewrite } from './network.ts';
import { runtimeWith } from './runtime.ts';
import type { Session, SessionOptions } from './session.ts';
import { Tab } from './tab.ts';
import { announceSharedWorkers } from './workers.ts';

export const SEED = 1;
const DAY_MS = 86_400_000;
/** The start of the day in UTC: no valid login has expired by then, and all of a day's runs read the same date. */
export const todayMs = (): number => Math.floor(Date.now() / DAY_MS) * DAY_MS;
/** One session for each browser, never detached: Puppeteer forgets the browser's own target when one is. */
const roots = new WeakMap<Browser, Promise<CDPSession>>();

async function openRoot(browser: Browser): Promise<CDPSession> {
  const root = await browser.target().createCDPSession();
  await announceSharedWorkers(root);
  return root;
}

/** One game's tabs. Each session borrows one. */
export class Tabs {
  readonly tally: Tally = { simulatedMs: 0, frames: 0, loads: 0, mustPaint: false, loadsInPlay: false };
  /** The game has asked to load a document anew. */
  hasNavigated = false;
  readonly #epochMs = todayMs();
  readonly #browser: Browser;
  readonly #network: Network;
  readonly #settings: Settings;
  readonly #url: string;
  readonly #root: Promise<CDPSession>;
  readonly #all = new Set<Tab>();
  readonly #idle = new Map<Rewrite | undefined, Tab[]>();
  readonly #lent = new WeakMap<Session, Tab>();
  readonly #mentionsTrust = memoize(async (url) => /\.isTrusted\b/.test((await this.#network.text(url)) ?? ''));
  #closed = false;

  constructor(browser: Browser, network: Network, settings: Settings, url: string) {
    this.#browser = browser;
    this.#network = network;
    this.#settings = settings;
    this.#url = url;
    this.#root = roots.get(browser) ?? openRoot(browser);
    roots.set(browser, this.#root);
    this.#root.catch(() => {});
    this.#dropTabsWhenOutdated();
  }

  async lend<T>(options: SessionOptions, use: (session: Session) => Promise<T>): Promise<T> {
    const painted = options.paint || this.tally.mustPaint;
    const outdated = this.#network.outdated();
    const { fresh, rewrite } = options;
    const tab = (fresh ? undefined : this.#idle.get(rewrite)?.pop()) ?? (await this.#open(rewrite));
    // The game read a canvas with draws missing, so what it does may be wrong.
    const isSpoilt = (): boolean => !painted && this.tally.mustPaint;
    let value: T;
    try {
      outdated.throwIfAborted();
      value = await Promise.race([this.#run(tab, { ...options, paint: painted }, use), tab.broken]);
      outdated.throwIfAborted();
    } catch (error) {
      this.#discard(tab);
      if ((outdated.aborted || isSpoilt()) && !this.#closed) return this.lend(options, use);
      throw error;
    }
    if (fresh) this.#discard(tab);
    else this.#idle.set(rewrite, [...(this.#idle.get(rewrite) ?? []), tab]);
    return isSpoilt() ? this.lend(options, use) : value;
  }

  /** Lends the session's page to the user's own code. What the game writes meanwhile, such as a login, is sent. */
  async handOver(session: Session, use: (page: Page) => Promise<void>): Promise<void> {
    const tab = this.#lent.get(session) as Tab;
    await Promise.all([tab.holdWrites(false), tab.compositeWhole()]);
    await use(await tab.page(this.#browser)).finally(() => tab.holdWrites(!this.#settings.allowWrites));
  }

  /** Why a tab has not answered for this long, if one has not. */
  diagnose(silentMs: number): AuditError | undefined {
    return [...this.#all].map((tab) => tab.watchdog.diagnose(silentMs)).find(Boolean);
  }

  close(): void {
    this.#closed = true;
    for (const tab of this.#all) this.#discard(tab);
  }

  /** Their caches hold the old scripts. The sessions that are under way begin again. */
  #dropTabsWhenOutdated(): void {
    const outdated = this.#network.outdated();
    outdated.addEventListener('abort', () => {
      for (const tab of [...this.#idle.values()].flat()) this.#discard(tab);
      this.#idle.clear();
      for (const tab of this.#all) tab.break(outdated.reason);
      this.#dropTabsWhenOutdated();
    });
  }

  async #readsTrust({ traffic }: Tab): Promise<boolean> {
    const pages = traffic.requests.filter(({ type, method }) => type === 'Document' && method === 'GET');
    const urls = [...pages.map(({ url }) => url), ...this.#network.scripts()];
    return (await Promise.all(urls.map(this.#mentionsTrust))).includes(true);
  }

  async #open(rewrite?: Rewrite): Promise<Tab> {
    const tab = await Tab.open(await this.#root, this.#network);
    if (rewrite) tab.traffic.rewrite(rewrite);
    this.#all.add(tab);
    if (this.#closed) this.#discard(tab);
    return tab;
  }

  #discard(tab: Tab): void {
    this.#all.delete(tab);
    tab.close();
  }

  async #run<T>(tab: Tab, options: SessionOptions, use: (session: Session) => Promise<T>): Promise<T> {
    const {
      url = this.#url,
      viewport = this.#settings.viewport,
      scripts = [],
      fresh,
      alone: _,
      rewrite: __,
      precompiled,
      prepare,
      ...page
    } = options;
    const defaults = {
      rateHz: this.#settings.rates[0] as number,
      seed: SEED,
      epochMs: this.#epochMs,
      paint: false,
      probes: true,
      resources: false,
      watching: false,
      firstStamp: 'late',
    } as const;
    const session = new GameSession(tab, viewport, this.#settings, this.tally, () => this.#readsTrust(tab));
    this.#lent.set(session, tab);
    const runtime = runtimeWith({ ...defaults, ...page }, precompiled);
    await tab.install(runtime, scripts, viewport, !!page.paint);
    if (precompiled) await tab.cdp.send('Runtime.evaluate', { expression: runtime });
    await prepare?.(session);
    this.tally.loads++;
    await tab.load(url);
    // A game may start by itself, so play begins with the first moment of game time.
    await tab.holdWrites(!this.#settings.allowWrites);
    const value = await use(session);
    this.hasNavigated ||= tab.hasNavigated;
    if (!fresh) {
      await session.call('forget');
      await tab.clear();
    }
    return value;
  }
}
