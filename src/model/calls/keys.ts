/** A key that goes down or up, as `Input.dispatchKeyEvent` takes it. */
export interface KeyInput {
  type: 'keyDown' | 'rawKeyDown' | 'keyUp';
  key: string;
  code: string;
  windowsVirtualKeyCode: number;
  text?: string;
  location?: number;
  autoRepeat: boolean;
  modifiers: number;
}

export const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
