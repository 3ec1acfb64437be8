import { lenient } from './made-up.ts';
import { expose, inTurn, signal } from './stand-in.ts';

/** Older games pass a callback for each event. */
const CALLBACKS: Record<string, string> = {
  SDK_READY: 'onInit',
  SDK_GAME_PAUSE: 'pauseGame',
  SDK_GAME_START: 'resumeGame',
};

function callOption(name = '', argument?: unknown): void {
  try {
    Reflect.get(globalThis, 'GD_OPTIONS')?.[name]?.(argument);
  } catch {
    // The real SDK swallows these too, and games rely on it: its first events can come before they have a scene.
  }
}

const send = (name: string) => () => {
  signal(name);
  callOption(CALLBACKS[name]);
  callOption('onEvent', { name, message: '', status: 'success' });
};

export function gamedistribution(): void {
  const showAd = (type?: string) =>
    new Promise<void>((resolve) => {
      const reward = type === 'rewarded' ? send('SDK_REWARDED_WATCH_COMPLETE') : undefined;
      inTurn(send('SDK_GAME_PAUSE'), reward, send('SDK_GAME_START'), resolve);
    });
  const AdType = { Rewarded: 'rewarded', Interstitial: 'interstitial', Display: 'display' };
  const sdk = lenient({ AdType, showAd, showBanner: showAd });
  expose('gdsdk', sdk);
  expose('gdApi', sdk);
  // The portal's loader ends its splash screen with SDK_GAME_START, whether or not the game asked for an ad.
  inTurn(send('SDK_READY'), send('SDK_GAME_START'));
}
