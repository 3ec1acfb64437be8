/** A place in the viewport, as fractions of its width and height. */
export interface Point {
  x: number;
  y: number;
}

/** One action of a player. Keys are `KeyboardEvent.code` values and times are game time. */
export type Step =
  | { kind: 'key'; keys: string[] }
  | { kind: 'hold'; keys: string[]; durationMs: number }
  | { kind: 'click'; at: Point | string }
  | { kind: 'move'; at: Point }
  | { kind: 'type'; text: string }
  | { kind: 'wait'; durationMs: number };

/** How long a key or a click stays down, at every rate. */
export const TAP_MS = 80;

export const keyStep = (...keys: string[]): Extract<Step, { kind: 'key' }> => ({ kind: 'key', keys });

export const selectorOf = (step: Step | undefined): string | undefined =>
  step?.kind === 'click' && typeof step.at === 'string' ? step.at : undefined;
