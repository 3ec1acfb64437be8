import type { Blame } from '../../model/recordings/blame.ts';

const CLAMP: Record<string, string> = {
  Phaser: 'Use the delta that Phaser passes to update(time, delta), which it limits, and not a difference of your own.',
  PixiJS: 'Use ticker.deltaMS, which PixiJS limits to 100 ms, and not elapsedMS or a difference of your own.',
  'three.js': 'Clamp the delta, as in Math.min(clock.getDelta(), 0.1), or use Timer with timer.connect(document).',
};

export const clampAdvice = (engines: string[], blame?: Blame): string =>
  (blame?.statements[0]?.after &&
    'After a hidden tab, the time since the last frame is all the time away. Limit it to 100 ms here, before anything uses it.') ??
  engines.map((engine) => CLAMP[engine]).find(Boolean) ??
  'Clamp the time since the last frame before anything uses it: dt = Math.min(now - last, 100).';

export const BACKLOG_ADVICE =
  'Limit the time added to the accumulator to 100 ms, run at most 5 steps a frame, and drop what is still owed. A game that is meant to catch up can say so with --catch-up.';

export const PILE_UP_ADVICE =
  'Spawn from the game loop, by counting down its own time, or stop the timer on visibilitychange: timers go on in a hidden tab while frames do not.';

export const SECOND_LOOP_ADVICE =
  'Keep the id of the pending frame or timer and cancel it before starting the loop again. A frame requested before the tab was hidden still runs on return.';

export const FREEZE_ADVICE =
  'Resume on visibilitychange when document.hidden is false (it may still be true during the focus event), or show a pause screen that a click or a key ends.';

export const BILL_ADVICE =
  'Charge by the same clamped dt that moves the world, and not by the raw time since the last frame.';

export const PAID_TWICE_ADVICE =
  'Pay for the time away in one place. If a handler pays on return, move the loop’s last time forward too, and stop any timer that pays while hidden.';

export const CLOCK_ADVICE =
  'Count the round’s time in the game loop (left -= dt), or stop its timer on visibilitychange and start it again on return.';

export const DEAD_CONTROLS_ADVICE =
  'On blur, forget only which keys are held. Whatever else is removed or switched off there must come back on focus.';
