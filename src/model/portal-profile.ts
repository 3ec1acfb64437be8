import type { Viewport } from './viewport.ts';

/** The rules that a machine can check. A rule that is absent is not checked. */
export interface PortalRules {
  maxFiles?: number;
  maxTotalBytes?: number;
  maxFileBytes?: number;
  maxPathLength?: number;
  /** A regular expression that each part of each path must match. */
  fileNamePattern?: string;
  rootFiles?: string[];
  /** The SDK call that ends loading. Without one, loading ends when gameplay is reached. */
  readySignal?: string;
  maxInitialBytes?: number;
  advisedInitialBytes?: number;
  maxHeapBytes?: number;
  relativePaths?: boolean;
  exactCase?: boolean;
  /** The only other hosts that the game may ask, each with its subdomains. */
  outsideHosts?: string[];
  fitsViewport?: Viewport;
  bootsAtZeroSize?: boolean;
  stopsOnPause?: boolean;
  noVisibilityApi?: boolean;
  sameAtEveryRate?: boolean;
  silentWhenHidden?: boolean;
  survivesTabSwitch?: boolean;
}

export type RuleId = keyof PortalRules;

export interface PortalProfile {
  /** As given to `--profile`. */
  name: string;
  title: string;
  /** Where and when the rules were read. */
  source: string;
  date: string;
  rules: PortalRules;
  /** Rules that are advice, or whose figure is second-hand: breaking one warns. */
  warnOnly: RuleId[];
  /** What is left for a person to check. */
  manual: string[];
}

/** What a stand-in SDK and the recorder call each other by. */
export const SDK_SIGNAL_BINDING = 'loopAuditSdkSignal';
export const SDK_PAUSE_EVENT = 'loop-audit:sdk-pause';
export const SDK_GUESS_EVENT = 'loop-audit:sdk-guess';
export const VISIBILITY_SIGNAL = 'visibilitychange';
export type SdkName = 'crazygames' | 'poki' | 'youtube' | 'yandex' | 'facebook' | 'gamedistribution';

/** An answer that a stand-in made up, or a refusal that it gave. */
export interface SdkGuess {
  member: string;
  refusal?: Error;
}
