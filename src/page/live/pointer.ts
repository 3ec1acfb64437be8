import type { Point } from '../../model/place.ts';
import { BUTTONS, type Button, type RecordedInput } from '../../model/recorded-input.ts';
import type { ChildContexts } from '../child-contexts.ts';
import { moveMouseBy } from '../devices.ts';
import { atEndOf, listen } from '../natives.ts';
import { selectorOf } from '../resources/selector.ts';
import { onTrusted } from './trusted.ts';

type Send = (action: RecordedInput['action']) => void;

const CONTROLS = 'a[href],button,input,label,summary,[role=button],[onclick]';
/** Where on these a press lands is all that matters. */
const SURFACES = 'canvas,body,html';
/** The bit in `buttons` of each `button`. */
const BUTTON_BITS = [1, 4, 2];

const rounded = (px: number): number => Math.round(px * 100) / 100;

/** The game sees the emulated lock, as in a replay. The real one follows it, so that the mouse has no edge to stop at. */
function followLock(send: Send): void {
  const { requestPointerLock } = Element.prototype;
  const { exitPointerLock } = Document.prototype;
  const reallyLocked = Object.getOwnPropertyDescriptor(Document.prototype, 'pointerLockElement')?.get;
  onTrusted(['pointerlockerror'], (event) => event.stopImmediatePropagation());
  listen(window, 'pointerlockchange', (event) => {
    const locked = document.pointerLockElement;
    if (!event.isTrusted)
      return locked ? requestPointerLock.call(locked).catch(() => {}) : exitPointerLock.call(document);
    event.stopImmediatePropagation();
    if (!locked || reallyLocked?.call(document)) return;
    send({ kind: 'unlock' });
    document.exitPointerLock();
  });
  onTrusted<MouseEvent>(['pointermove', 'mousemove'], (event) => {
    if (!document.pointerLockElement || (event.type === 'pointermove' && event.button >= 0)) return;
    event.stopImmediatePropagation();
    const by = { x: Math.round(event.movementX), y: Math.round(event.movementY) };
    if (event.type === 'mousemove' || !(by.x || by.y)) return;
    send({ kind: 'turn', by });
    moveMouseBy(by.x, by.y);
  });
}

/** Reports the mouse, and one finger. */
export function recordPointer(contexts: ChildContexts, send: Send): void {
  const pixelOf = ({ clientX, clientY }: MouseEvent): Point => ({
    x: rounded(clientX + contexts.offset.x),
    y: rounded(clientY + contexts.offset.y),
  });
  function sendButton(kind: 'press' | 'release', button: Button | undefined, event: MouseEvent): void {
    const hit = document.elementFromPoint(event.clientX, event.clientY);
    // A dropdown's list is no part of the page. The choice is saved.
    if (!button || hit?.closest('select')) return;
    const element = hit && !hit.matches(SURFACES) && !document.pointerLockElement && (hit.closest(CONTROLS) ?? hit);
    send({ kind, button, pixel: pixelOf(event), ...(element && { selector: selectorOf(element) }) });
  }

  followLock(send);
  onTrusted<PointerEvent>(['pointerdown', 'pointermove', 'pointerup'], (event) => {
    const { button, buttons, isPrimary, pointerType, type } = event;
    if (!isPrimary) return;
    // A second button goes down and up in a `pointermove`.
    if (button < 0) send({ kind: 'point', pixel: pixelOf(event) });
    else if (pointerType === 'touch') sendButton(type === 'pointerup' ? 'release' : 'press', 'finger', event);
    else if (button < BUTTON_BITS.length)
      sendButton(buttons & (BUTTON_BITS[button] as number) ? 'press' : 'release', BUTTONS[button], event);
  });
  // The browser's own drag and drop sends no pointer events.
  onTrusted<DragEvent>(['dragenter', 'dragover'], (event) => send({ kind: 'point', pixel: pixelOf(event) }));
  onTrusted<DragEvent>(['dragend'], (event) => sendButton('release', 'left', event));
  onTrusted(['contextmenu'], (event) => atEndOf(event, () => event.preventDefault()));
  onTrusted<WheelEvent>(['wheel'], ({ deltaX, deltaY }) =>
    send({ kind: 'wheel', by: { x: rounded(deltaX), y: rounded(deltaY) } }),
  );
}
