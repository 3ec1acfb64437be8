import { RUNTIME_URL } from '../model/page-api.ts';
import type { ProfileNode } from '../model/profile.ts';
import { type CallFrame, frameKey } from '../model/source.ts';

export interface Spender {
  amount: number;
  /** Its costliest stack, innermost first. */
  stack: [CallFrame, ...CallFrame[]];
}

/**
 * What each of the game's functions spent, most first. A built-in such as `Array.map` has no URL and is charged to its
 * caller; what the auditor's runtime spends is charged to nobody.
 */
export function spenders(roots: ProfileNode[]): Spender[] {
  const byFunction = new Map<string, Spender & { costliest: number }>();

  /** Returns what is left for the caller to bear. */
  function visit({ frame, self, children }: ProfileNode, callers: CallFrame[]): number {
    const isGame = /^(https?|blob|data|wasm|webpack[\w-]*):/.test(frame.url);
    const stack: Spender['stack'] = [frame, ...callers];
    const amount = children.reduce((total, child) => total + visit(child, isGame ? stack : callers), self);
    if (!isGame) return frame.url === RUNTIME_URL ? 0 : amount;
    const key = frameKey(frame);
    const known = byFunction.get(key) ?? { amount: 0, stack, costliest: 0 };
    byFunction.set(key, {
      ...known,
      amount: known.amount + amount,
      ...(amount > known.costliest && { stack, costliest: amount }),
    });
    return 0;
  }

  for (const root of roots) visit(root, []);
  return [...byFunction.values()].filter(({ amount }) => amount > 0).sort((a, b) => b.amount - a.amount);
}
