import type { Visibility } from '../../model/page-api.ts';
import { patchAccessor, patchMethod } from '../patch.ts';
import type { Clock } from './clock.ts';

export const isHidden = (visibility: Visibility): boolean => visibility === 'chrome' || visibility === 'firefox';

/** Emulates focus and visibility. Leaving: blur, then hidden. Returning: focus while still hidden, then visible. */
export function installVisibility(clock: Clock): (visibility: Visibility) => void {
  let hidden = false;
  let focused = true;
  for (const name of ['hidden', 'webkitHidden']) patchAccessor(Document.prototype, name, () => ({ get: () => hidden }));
  for (const name of ['visibilityState', 'webkitVisibilityState']) {
    patchAccessor(Document.prototype, name, () => ({ get: () => (hidden ? 'hidden' : 'visible') }));
  }
  patchMethod(Document.prototype, 'hasFocus', () => () => focused);

  function dispatchOnElement(type: string, bubbling: string): void {
    const element = document.activeElement;
    if (!element || element === document.body) return;
    element.dispatchEvent(new FocusEvent(type));
    element.dispatchEvent(new FocusEvent(bubbling, { bubbles: true }));
  }

  return (visibility) => {
    if (focused !== (visibility === 'visible')) {
      focused = !focused;
      if (!focused) dispatchOnElement('blur', 'focusout');
      dispatchEvent(new FocusEvent(focused ? 'focus' : 'blur'));
      if (focused) dispatchOnElement('focus', 'focusin');
    }
    if (hidden === isHidden(visibility)) return;
    hidden = !hidden;
    clock.throttled = hidden;
    for (const type of ['visibilitychange', 'webkitvisibilitychange']) {
      document.dispatchEvent(new Event(type, { bubbles: true }));
    }
  };
}
