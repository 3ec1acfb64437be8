import { clip, oneLine } from '../report/plain-text.ts';
import type { Progress } from '../run/record.ts';
import { tell } from './tell.ts';

const BAR_WIDTH = 16;
const TICK_MS = 250;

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

/** One game's progress: a bar on a terminal, a single line in a log. */
export function showProgress(name: string): { update(progress: Progress): void; stop(): void } {
  const startMs = performance.now();
  let share = 0;
  const line = rewrittenLine(
    () => `${bar(share)} ${Math.floor((performance.now() - startMs) / 1000)} s  Auditing ${name}`,
  );
  if (!line) tell(`Auditing ${name}`);
  return {
    update({ done, total }) {
      share = done / total;
    },
    stop: () => line?.stop(),
  };
}
