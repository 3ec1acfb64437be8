import type { Session } from './session.ts';

/**
 * Chromium holds each move of the mouse back until the next real frame, so a replay would take as long as the play did.
 * It does not while the inspector's overlay is enabled.
 */
export async function withPromptInput<T>({ cdp }: Session, act: () => Promise<T>): Promise<T> {
  await Promise.all([cdp.send('DOM.enable'), cdp.send('Overlay.enable')]);
  const value = await act();
  await Promise.all([cdp.send('Overlay.disable'), cdp.send('DOM.disable')]);
  return value;
}
