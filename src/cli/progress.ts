import { clip, oneLine } from '../report/plain-text.ts';
import type { Progress } from '../run/record/record.ts';
import { printNotice } from './print-notice.ts';

const BAR_WIDTH = 16;
const TICK_MS = 250;
const LOG_EVERY_MS = 10_000;

export const bar = (share: number): string =>
  '█'.repeat(Math.round(Math.min(1, share) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');

/** A line on stderr that is redrawn until it is stopped, and then cleared. Off a terminal there is none. */
export function rewrittenLine(text: () => string): { stop(): void } | undefined {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return undefined;
  const draw = () => stderr.write(`\r${clip(oneLine(text()), (stderr.columns || 80) - 1)}\x1b[K`);
  const timer = setInterval(draw, TICK_MS).unref();
  draw();
  return {
    stop() {
      clearInterval(timer);
      stderr.write('\r\x1b[K');
    },
  };
}

/** For a log, where silence looks like a hang: a line at each interval, until it is stopped. */
export function repeatedLine(text: () => string, everyMs: number): { stop(): void; postpone(): void } {
  const timer = setInterval(() => printNotice(text()), everyMs).unref();
  return { stop: () => clearInterval(timer), postpone: () => void timer.refresh() };
}

/** One game's progress: a bar on a terminal, and lines in a log. */
export function showProgress(name: string): { update(progress: Progress): void; stop(): void } {
  const startMs = performance.now();
  const elapsed = () => `${Math.floor((performance.now() - startMs) / 1000)} s`;
  let [done, total] = [0, 0];
  const line = rewrittenLine(() => `${bar(done / (total || 1))} ${elapsed()}  Auditing ${name}`);
  if (!line) printNotice(`Auditing ${name}`);
  const state = () => (total > 0 ? `${done} of ${total} parts done` : 'working');
  const { stop } = line ?? repeatedLine(() => `${name}: ${elapsed()}, ${state()}`, LOG_EVERY_MS);
  return {
    update(progress) {
      ({ done, total } = progress);
    },
    stop,
  };
}
