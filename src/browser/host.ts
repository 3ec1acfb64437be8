import type { Browser } from 'puppeteer-core';

export interface HostOptions {
  browserPath?: string;
  /** `preferred` goes on without the sandbox where it cannot start; `required` refuses. */
  sandbox: 'preferred' | 'required' | 'off';
  /** Shows the browser. For `play` it also has sound and the graphics card. */
  window?: 'audit' | 'play';
  /** More Chromium switches. */
  args?: string[];
  /** Gives up with the signal's reason. */
  signal?: AbortSignal;
}

/** A running browser. Several games may use it, each in contexts of its own. */
export interface Host {
  browser: Browser;
  /** For the report, such as that the sandbox is off. */
  notes: string[];
  /** Leaves no process and no temporary file, also when the browser hangs. */
  close(): Promise<void>;
}
