import { groupBy } from '../../analysis/group-by.ts';
import { withoutLook } from '../../model/controls.ts';
import { markedMs, type PlayRecording } from '../../model/play-recording.ts';
import { scriptOf } from '../../model/recorded-steps.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import { keyStep, type Step } from '../../model/step.ts';
import { DIRECTION_KEYS, RESTART_KEYS } from '../candidates.ts';
import { DOWN, LEFT, RIGHT, UP } from '../trials.ts';

/** An input that was made fewer times belongs to a menu. */
const LEAST_USES = 3;
/** Typing is over in a moment, and a control is used on and off. */
const LEAST_SPAN_MS = 3000;
const MAX_GESTURES = 8;
/** These leave play, or the page. */
const OTHER_KEYS = /^(Escape|KeyP|KeyM|Tab|Backspace|Alt|Meta|F\d)/;

const keysOf = (control: Control): string[] => {
  if (control.kind === 'hold') return [...control.keys, ...control.opposite];
  return control.kind === 'tap' && control.step.kind === 'key' ? control.step.keys : [];
};

/** The controls that the driver found, and then those that it missed and the person kept using. */
export function withPlayedControls(found: Control[], recording: PlayRecording): Control[] {
  const fromMs = markedMs(recording, 'play') ?? 0;
  const script = scriptOf(recording.inputs, recording.viewport).filter(({ atMs }) => atMs >= fromMs);
  const nameOf = (step: Step): string => ('keys' in step ? step.keys.join('+') : step.kind);
  const used = new Map(
    [...groupBy(script, ({ step }) => nameOf(step))].filter(
      ([, uses]) => uses.length >= LEAST_USES && (uses.at(-1)?.atMs ?? 0) - (uses[0]?.atMs ?? 0) >= LEAST_SPAN_MS,
    ),
  );
  const known = found.flatMap(keysOf);
  const holds = [
    [RIGHT, LEFT],
    [UP, DOWN],
  ].flatMap((ways) => {
    const [keys, opposite = []] = ways.map((way) => way.keys.filter((key) => used.has(key))).filter((all) => all[0]);
    const isKnown = ways.some((way) => way.keys.some((key) => known.includes(key)));
    return keys && !isKnown ? [withoutLook({ kind: 'hold', keys, opposite })] : [];
  });
  const taps = [...used]
    .filter(([key, [use]]) => use && 'keys' in use.step && !OTHER_KEYS.test(key))
    .filter(([key]) => ![...known, ...DIRECTION_KEYS, ...RESTART_KEYS].includes(key))
    .map(([key]) => withoutLook({ kind: 'tap', step: keyStep(key) }));
  // A click may as well have been on a menu, so the person's are made only where nothing else is a control.
  const kinds = found.length + holds.length + taps.length > 0 ? [] : ['drag', 'swipe', 'click', 'tap'];
  const steps = kinds.flatMap((kind) => used.get(kind) ?? []).map(({ step }) => step);
  const gestures = steps.length > 0 ? [withoutLook({ kind: 'gesture', steps: steps.slice(-MAX_GESTURES) })] : [];
  return [...found, ...holds, ...taps, ...gestures];
}
