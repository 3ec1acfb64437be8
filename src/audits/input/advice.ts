export const LOST_FIX =
  'Keep a press until a simulation step has used it. Clearing "just pressed" in every frame loses it in the frames that run no step.';
export const REPEATED_FIX =
  'Act on the press itself (keydown, without repeat), or count the cooldown in time: a finger stays down for more frames on a faster display.';
export const SHORT_FIX =
  'Note the press in the keydown handler and let the next simulation step use it. A step that only asks whether the key is down misses a press that falls between two steps.';
