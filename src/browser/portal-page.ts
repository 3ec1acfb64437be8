import { SDK_PAUSE_EVENT, SDK_SIGNAL_BINDING } from '../model/portal-profile.ts';
import type { SdkSignal } from '../model/recordings/portal-facts.ts';
import visibilityUse from '../page/sdk/visibility-use.ts?bundle';
import type { Session } from './session.ts';

const MAX_SIGNALS = 100;

export const VISIBILITY_USE_SCRIPT = visibilityUse;
/** Chromium cannot emulate a viewport of no size, so a 1x1 one is made to read as empty. */
export const ZERO_SIZE_SCRIPT = `for (const side of ['innerWidth', 'innerHeight'])
  Object.defineProperty(window, side, { get: () => 0, configurable: true });`;

export const downloadedBytes = ({ traffic }: Session): number =>
  traffic.requests.reduce((sum, { transferBytes }) => sum + transferBytes, 0);

/** Adds each stand-in SDK call to `signals` when it is first made. It arrives in order with the page's requests. */
export async function listenToSdk(session: Session, signals: SdkSignal[]): Promise<void> {
  session.cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
    const isNew = name === SDK_SIGNAL_BINDING && !signals.some((signal) => signal.name === payload);
    if (isNew && signals.length < MAX_SIGNALS) signals.push({ name: payload, transferBytes: downloadedBytes(session) });
  });
  await session.cdp.send('Runtime.enable');
  await session.cdp.send('Runtime.addBinding', { name: SDK_SIGNAL_BINDING });
}

export async function pauseThroughSdk({ cdp }: Session): Promise<void> {
  const expression = `for (const frame of [window, ...Array.from(window)])
    try { frame.dispatchEvent(new Event('${SDK_PAUSE_EVENT}')); } catch {}`;
  await cdp.send('Runtime.evaluate', { expression });
}

/** How far the largest canvas reaches past the viewport, where there is a canvas. */
export async function canvasOverflowPx({ cdp }: Session): Promise<number | undefined> {
  const expression = `Array.from(document.querySelectorAll('canvas'), (canvas) => canvas.getBoundingClientRect())
    .filter((box) => box.width > 0)
    .sort((a, b) => b.width * b.height - a.width * a.height)
    .map((box) => Math.max(0, box.width - innerWidth, box.height - innerHeight))[0]`;
  return (await cdp.send('Runtime.evaluate', { expression })).result.value;
}
