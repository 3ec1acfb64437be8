import type { LiveMessage } from '../../model/calls/live.ts';
import { describeKey, findKeyCode } from '../../model/keys.ts';
import { isKeyCode } from '../../model/recorded-input.ts';
import { selectorOf } from '../resources/selector.ts';
import { onTrusted } from './trusted.ts';

const SECRET_FIELDS = 'input:is([type=password],[autocomplete*=password],[autocomplete=one-time-code])';
/** These leave a field or submit it, and tell nothing of what it holds. */
const LEAVING_KEYS = ['Tab', 'Enter', 'NumpadEnter', 'Escape'];

const UNKNOWN_KEY = 'Unidentified';

/** Reports keys, and the text and choices that come without any. */
export function recordKeys(send: (message: LiveMessage) => void): void {
  // A "show password" button changes the field's type.
  const secret = new WeakSet<EventTarget>();
  const down = new Set<string>();
  function isSecret(event: Event): boolean {
    const [field] = event.composedPath() as [Element];
    if (field.matches?.(SECRET_FIELDS)) secret.add(field);
    return secret.has(field);
  }

  onTrusted(['focusin'], isSecret);
  onTrusted<KeyboardEvent>(['keydown', 'keyup'], (event) => {
    const { key, isComposing } = event;
    // A key of an on-screen keyboard or a remote desktop may have no place, and so no code.
    const code = isKeyCode(event.code) ? event.code : (findKeyCode(key) ?? (key.length === 1 && UNKNOWN_KEY));
    if (!code) return;
    const kind = event.type as 'keydown' | 'keyup';
    const isSaved = kind === 'keyup' ? down.delete(code) : !isSecret(event) || LEAVING_KEYS.includes(code);
    if (!isSaved || (isComposing && kind === 'keydown')) return;
    if (kind === 'keydown') down.add(code);
    const isOtherCharacter = key.length === 1 && key !== describeKey(code).key;
    send({ action: { kind, code, ...(isOtherCharacter && { character: key }) } });
  });
  onTrusted<InputEvent>(['input'], (event) => {
    const [field] = event.composedPath() as [HTMLInputElement];
    if (isSecret(event)) send({ action: { kind: 'password' }, password: field.value });
    else if (field instanceof HTMLSelectElement)
      send({ action: { kind: 'select', at: selectorOf(field), option: field.selectedOptions[0]?.text ?? '' } });
    else if (event.inputType === 'insertFromPaste' && event.data) send({ action: { kind: 'type', text: event.data } });
  });
  onTrusted<CompositionEvent>(['compositionend'], (event) => {
    if (event.data && !isSecret(event)) send({ action: { kind: 'type', text: event.data } });
  });
}
