import type { Clock, Task } from '../clock/clock.ts';
import { playingSounds } from '../sound/voices.ts';
import type { LiveResource, ResourceReading } from './registry.ts';

/** When each round began and ended, in game time. */
export type Rounds = Map<number, { fromMs: number; toMs: number }>;

/** A timeout that was set after its mount ended continues a chain: it is a loop in all but name. */
function read(task: Task, endedMs: number | undefined): NonNullable<ResourceReading> {
  if (task.kind === 'frame') return { kind: 'loop', label: 'requestAnimationFrame loop' };
  if (task.kind === 'idle') return { kind: 'loop', label: 'requestIdleCallback loop' };
  if (task.kind === 'interval') return { kind: 'interval', label: 'setInterval timer' };
  return task.generation > 0 && task.dueMs - task.delayMs > (endedMs ?? Infinity)
    ? { kind: 'loop', label: 'setTimeout loop' }
    : { kind: 'timeout', label: 'setTimeout timer' };
}

/** The pending timers and frame callbacks. */
export const taskLines = (clock: Clock, rounds: Rounds): LiveResource[] =>
  clock.pending().map((task) => ({
    ...read(task, rounds.get(task.owner)?.toMs),
    stack: task.stack,
    firstStack: task.firstStack,
    round: task.owner,
  }));

/** An effect or a jingle may ring out after the game has gone. */
const RING_OUT_MS = 5000;

export const soundLines = (clock: Clock, rounds: Rounds): LiveResource[] =>
  playingSounds()
    .filter(({ endless, atMs }) => endless || clock.nowMs - atMs > RING_OUT_MS)
    .map(({ label, stack, atMs }) => {
      const [round = 0] = [...rounds].findLast(([, { fromMs, toMs }]) => fromMs <= atMs && atMs < toMs) ?? [];
      return { kind: 'sound', label, stack, round };
    });

/** A timer slower than this drives no animation. */
const LOOP_PERIOD_MS = 250;

export const countLoops = (clock: Clock): number =>
  clock.pending().filter((task) => task.generation > 1 && task.delayMs <= LOOP_PERIOD_MS).length;
