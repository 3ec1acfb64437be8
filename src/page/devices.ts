import type { DeviceCalls } from '../model/calls/devices.ts';
import { isWorker, rendered, within } from './natives.ts';
import { patchMethod, prototypeOf } from './patch.ts';
import type { Listeners } from './probes/listener-types.ts';
import type { Realm } from './realm.ts';

/** A frame that is out of view is never rendered. */
const FRAME_LIMIT_MS = 500;
/** What the page is said to listen for once it has asked for gamepads. */
const GAMEPAD_EVENT = 'gamepadconnected';

const { MouseEvent, PointerEvent } = globalThis;

async function awaitRendering(): Promise<void> {
  if (!isWorker) await within(FRAME_LIMIT_MS, rendered().then(rendered));
}

function emulateGamepad({ clock }: Realm, listeners: Listeners): DeviceCalls['setGamepad'] {
  let gamepad: object | null = null;
  patchMethod(prototypeOf('Navigator'), 'getGamepads', () => () => {
    listeners.types.add(GAMEPAD_EVENT);
    return [gamepad, null, null, null];
  });
  return (buttons, axes) => {
    const isNew = !gamepad;
    gamepad = {
      id: 'Controller (STANDARD GAMEPAD)',
      index: 0,
      connected: true,
      mapping: 'standard',
      timestamp: clock.nowMs,
      axes,
      buttons: buttons.map((value) => ({ value, pressed: value > 0, touched: value > 0 })),
      vibrationActuator: null,
    };
    if (isNew) dispatchEvent(Object.assign(new Event(GAMEPAD_EVENT), { gamepad }));
  };
}

export function moveMouseBy(movementX: number, movementY: number): void {
  const target = isWorker ? null : document.pointerLockElement;
  const init = { movementX, movementY, bubbles: true, composed: true, pointerType: 'mouse', isPrimary: true };
  target?.dispatchEvent(new PointerEvent('pointermove', init));
  target?.dispatchEvent(new MouseEvent('mousemove', init));
}

function selectOption(selector: string, wanted: string): boolean {
  const select = isWorker ? null : document.querySelector(selector);
  const options = [...(select?.querySelectorAll('option') ?? [])];
  const option = options.find(({ text }) => text === wanted) ?? options.find(({ value }) => value === wanted);
  if (!select || !option) return false;
  option.selected = true;
  for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

export function installDevices(realm: Realm, listeners: Listeners): DeviceCalls {
  let knownTouchListeners = -1;
  return {
    awaitRendering,
    async awaitTouchListeners() {
      if (knownTouchListeners !== listeners.touchCount) await awaitRendering();
      knownTouchListeners = listeners.touchCount;
    },
    moveMouseBy,
    setGamepad: emulateGamepad(realm, listeners),
    selectOption,
    scrollTo(place) {
      if (isWorker) return;
      if (typeof place === 'number') scrollTo({ top: place, behavior: 'instant' });
      else document.querySelector(place)?.scrollIntoView({ block: 'center', behavior: 'instant' });
    },
  };
}
