import type { Mark } from './recorded-input.ts';

/** The panel reports through the first global, and is told through the second. */
export const PANEL_BINDING = 'command';
export const PANEL_UPDATE = 'show';
export const HIDDEN_MS = 30_000;

export type PanelCommand =
  | { kind: 'rate'; rateHz: number }
  | { kind: 'mark'; name: Mark }
  | { kind: 'hide' }
  | { kind: 'finish' }
  /** The panel has the keyboard after a click, and passes it on to the game. */
  | { kind: 'key'; code: string; isDown: boolean };

export interface PanelFinding {
  audit: string;
  level: 'fail' | 'warn';
  message: string;
  /** A file and a line. */
  place?: string;
}

export interface PanelState {
  /** The rates on offer, and the one that the game has. */
  ratesHz: number[];
  rateHz: number;
  playedMs: number;
  /** Game time over real time, lately. It is below 1 where the machine cannot keep up. */
  pace: number;
  /** The latest mark. */
  mark?: Mark;
  findings: PanelFinding[];
  /** What the audits that run beside the game have come to. */
  status: string;
}
