import { DRAG_MS } from './devices/mouse.ts';
import type { PlayRecording } from './play-recording.ts';
import { isEvent, type RecordedInput } from './recorded-input.ts';
import { keyStep, type Point, type Script, type Step, TAP_MS, waitStep } from './step.ts';
import type { Viewport } from './viewport.ts';

/** A press that is let go further away than this is a drag, and a key that stays down longer than that is held. */
const DRAG_PX = 12;
const HOLD_MS = 250;
/** A person's pauses are longer than the game needs, and steps are repeated in every cycle. */
const LONGEST_WAIT_MS = 2000;

/** Each key and button from going down to coming up, as one step. */
export function scriptOf(inputs: RecordedInput[], { width, height }: Viewport): Script {
  const placeOf = ({ x, y }: Point): Point => ({ x: x / width, y: y / height });
  const script: Script = [];
  const down = new Map<string, RecordedInput>();
  for (const input of inputs) {
    const { atMs, action } = input;
    if (!isEvent(action)) script.push({ atMs, step: action });
    if (!('code' in action || 'button' in action)) continue;
    const name = 'code' in action ? action.code : action.button;
    const first = down.get(name);
    if (action.kind === 'keydown' || action.kind === 'press') down.set(name, first ?? input);
    else if (first) {
      down.delete(name);
      script.push({ atMs: first.atMs, step: stepOf(first.action, action, Math.round(atMs - first.atMs)) });
    }
  }
  return script.sort((a, b) => a.atMs - b.atMs);

  function stepOf(first: RecordedInput['action'], last: RecordedInput['action'], durationMs: number): Step {
    if ('code' in first)
      return durationMs > HOLD_MS ? { kind: 'hold', keys: [first.code], durationMs } : keyStep(first.code);
    if (!('button' in first && 'button' in last)) return waitStep(0);
    const [from, to, isFinger] = [first.pixel, last.pixel, first.button === 'finger'];
    if (Math.hypot(to.x - from.x, to.y - from.y) > DRAG_PX)
      return { kind: isFinger ? 'swipe' : 'drag', at: placeOf(from), to: placeOf(to), durationMs: DRAG_MS };
    const at = first.selector ?? placeOf(from);
    if (isFinger) return { kind: 'tap', at, durationMs: TAP_MS };
    return first.button === 'right' ? { kind: 'right-click', at } : { kind: 'click', at };
  }
}

/** What was done from the last such mark to the next mark, if anything was. */
export function markedSteps({ inputs, viewport }: PlayRecording, name: 'mount' | 'unmount'): Step[] | undefined {
  const from = inputs.findLastIndex(({ action }) => action.kind === 'mark' && action.name === name);
  const rest = from < 0 ? [] : inputs.slice(from + 1);
  const to = rest.findIndex(({ action }) => action.kind === 'mark');
  const script = scriptOf(to < 0 ? rest : rest.slice(0, to), viewport);
  const steps = script.flatMap(({ atMs, step }, order) => {
    const pauseMs = Math.round((script[order + 1]?.atMs ?? atMs) - atMs);
    return pauseMs > 0 ? [step, waitStep(Math.min(pauseMs, LONGEST_WAIT_MS))] : [step];
  });
  return steps.length > 0 ? steps : undefined;
}
