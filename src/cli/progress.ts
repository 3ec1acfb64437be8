import { clip, oneLine } from '../report/plain-text.ts';
import type { Progress } from '../run/record.ts';

const BAR_WIDTH = 16;
const TICK_MS = 250;

export interface ProgressLine {
  update(progress: Progress): void;
  stop(): void;
}

/** On a terminal, one line that is rewritten and then cleared. In a log, one line for the game. */
export function showProgress(target: string, stream = process.stderr): ProgressLine {
  if (!stream.isTTY || process.env.TERM === 'dumb') {
    stream.write(`Auditing ${oneLine(target)}\n`);
    return { update: () => {}, stop: () => {} };
  }
  const startMs = performance.now();
  let share = 0;
  const draw = () => {
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const seconds = Math.floor((performance.now() - startMs) / 1000);
    stream.write(`\r${clip(`${bar} ${seconds} s  Auditing ${oneLine(target)}`, (stream.columns || 80) - 1)}\x1b[K`);
  };
  const timer = setInterval(draw, TICK_MS).unref();
  draw();
  return {
    update({ done, total }) {
      share = Math.min(1, done / Math.max(1, total));
    },
    stop() {
      clearInterval(timer);
      stream.write('\r\x1b[K');
    },
  };
}
