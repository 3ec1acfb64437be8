import type { CDPSession } from 'puppeteer-core';
import { codeOf, describeKey } from '../model/keys.ts';
import type { Viewport } from '../model/settings.ts';
import type { Point } from '../model/step.ts';

const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const POINTER_EVENTS = { move: 'mouseMoved', down: 'mousePressed', up: 'mouseReleased' } as const;

/** Real input through the browser: synthetic events would grant no user activation. */
export class Hands {
  readonly #cdp: CDPSession;
  readonly #viewport: Viewport;
  readonly #held = new Set<string>();
  #modifiers = 0;
  #buttons = 0;
  /** A finger in place of the mouse, for games that listen for touch alone. */
  touch = false;

  constructor(cdp: CDPSession, viewport: Viewport) {
    this.#cdp = cdp;
    this.#viewport = viewport;
  }

  async keys(codes: string[], down: boolean, character?: string): Promise<void> {
    await Promise.all(
      codes.map((each) => {
        const { key, code, keyCode, text, location } = describeKey(each);
        const autoRepeat = down && this.#held.has(code);
        this.#held[down ? 'add' : 'delete'](code);
        const bit = MODIFIER_BITS[key] ?? 0;
        this.#modifiers = down ? this.#modifiers | bit : this.#modifiers & ~bit;
        return this.#cdp.send('Input.dispatchKeyEvent', {
          type: down ? (text ? 'keyDown' : 'rawKeyDown') : 'keyUp',
          key: character ?? key,
          code,
          windowsVirtualKeyCode: keyCode,
          text: down ? (character ?? text) : undefined,
          location,
          autoRepeat,
          modifiers: this.#modifiers,
        });
      }),
    );
  }

  async type(character: string): Promise<void> {
    const code = codeOf(character);
    if (!code) return void (await this.#cdp.send('Input.insertText', { text: character }));
    await this.keys([code], true, character);
    await this.keys([code], false, character);
  }

  async pointer(action: keyof typeof POINTER_EVENTS, at: Point): Promise<void> {
    const x = Math.round(at.x * this.#viewport.width);
    const y = Math.round(at.y * this.#viewport.height);
    if (action !== 'move') this.#buttons = action === 'down' ? 1 : 0;
    if (this.touch) {
      if (action === 'move' && !this.#buttons) return;
      const type = ({ move: 'touchMove', down: 'touchStart', up: 'touchEnd' } as const)[action];
      await this.#cdp.send('Input.dispatchTouchEvent', { type, touchPoints: action === 'up' ? [] : [{ x, y }] });
      return;
    }
    const button = action === 'move' && !this.#buttons ? 'none' : 'left';
    const clickCount = action === 'move' ? 0 : 1;
    await this.#cdp.send('Input.dispatchMouseEvent', {
      type: POINTER_EVENTS[action],
      x,
      y,
      button,
      buttons: this.#buttons,
      clickCount,
    });
  }
}
