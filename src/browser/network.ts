import type { CDPSession } from 'puppeteer-core';
import type { MissingFile, RequestRecord } from '../model/request.ts';
import type { WithheldRequest } from '../model/withheld.ts';

/** Gives the text to serve in place of a script's or a page's own, or nothing to leave it. */
export type Rewrite = (url: string, text: string, kind: 'script' | 'page') => Promise<string | undefined>;

/** One tab's requests, its frames' and workers' included. */
export interface Traffic {
  /** Since the last reset, in order. */
  readonly requests: RequestRecord[];
  /** For a fresh load: forgets the requests, the block on writes and the outage. */
  reset(): void;
  /** From now on, requests other than GET are answered locally, unless the settings allow writes. */
  blockWrites(): void;
  unblockWrites(): void;
  /** For the rest of the tab's life, a fetch or XHR that is withheld gets a trial answer. */
  giveTrialAnswers(): void;
  /** For the rest of the tab's life, its code is served changed. */
  rewrite(rewrite: Rewrite): void;
  /** From now on, the game's fetches, XHRs and beacons fail at once, or never end. */
  setOutage(outage: 'fail' | 'hang' | undefined): void;
  /** Resolves when nothing is loading. The wait is bounded; streams, long polls and hung requests do not count. */
  idle(): Promise<void>;
}

/** One game's way out: the proxy that decides what is reachable, and responses recorded once and replayed. */
export interface Network {
  /** For `Target.createBrowserContext`. */
  proxyServer: string;
  proxyBypassList: string;
  attach(tab: CDPSession): Promise<Traffic>;
  /** The text of a script or a source map, under the same rules as the game's own requests. */
  text(url: string): Promise<string | undefined>;
  /** The address of every script that a tab has asked for so far. */
  scripts(): string[];
  /** What any tab has asked the game's own server for in vain, each once. */
  missing(): MissingFile[];
  /** Aborts when what the tabs have loaded so far turns out not to be the game. Tabs attached after that load it anew. */
  outdated(): AbortSignal;
  /** What the rules have kept from its server in any tab so far, each once. */
  withheld(): WithheldRequest[];
  /** The target is on the open internet, as far as its name tells. */
  isTargetPublic(): Promise<boolean>;
  close(): Promise<void>;
}
