import { type KeyInput, MODIFIER_BITS } from '../model/calls/keys.ts';

const { KeyboardEvent } = globalThis;

/** Where any key types, chooses or goes to another document. */
const TAKES_KEYS =
  'input:not([type=checkbox],[type=button]),textarea,select,iframe,embed,object,audio,video,:read-write';
const TAKES_PRESSES = 'button,input,a,summary';
/** These move the focus or close a dialog. */
const BROWSER_KEYS = ['Tab', 'Escape'];

/**
 * Sends a key's events from within the page, which saves a trip through the browser for each. It returns false, and sends
 * nothing, where the browser itself would act on the key, or has yet to see the input that grants user activation.
 */
export function pressKey({ type, text, modifiers, windowsVirtualKeyCode, autoRepeat, ...key }: KeyInput): boolean {
  const target = document.activeElement;
  if (
    !target ||
    !navigator.userActivation.hasBeenActive ||
    target.shadowRoot ||
    target.matches(TAKES_KEYS) ||
    BROWSER_KEYS.includes(key.code) ||
    ([' ', 'Enter'].includes(key.key) && target.matches(TAKES_PRESSES))
  )
    return false;
  const init = {
    ...key,
    keyCode: windowsVirtualKeyCode,
    repeat: autoRepeat,
    altKey: !!(modifiers & MODIFIER_BITS.Alt),
    ctrlKey: !!(modifiers & MODIFIER_BITS.Control),
    metaKey: !!(modifiers & MODIFIER_BITS.Meta),
    shiftKey: !!(modifiers & MODIFIER_BITS.Shift),
    view: window,
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  const isAllowed = target.dispatchEvent(new KeyboardEvent(type === 'keyUp' ? 'keyup' : 'keydown', init));
  const charCode = text?.charCodeAt(0);
  if (isAllowed && charCode)
    target.dispatchEvent(new KeyboardEvent('keypress', { ...init, charCode, keyCode: charCode }));
  return true;
}
