import { expose, inTurn, lenient, signal } from './stand-in.ts';

export function gamedistribution(): void {
  const send = (name: string) => () => {
    signal(name);
    Reflect.get(globalThis, 'GD_OPTIONS')?.onEvent?.({ name, status: 'success' });
  };
  const showAd = (type?: string) =>
    new Promise<void>((resolve) => {
      const reward = type === 'rewarded' ? send('SDK_REWARDED_WATCH_COMPLETE') : undefined;
      inTurn(send('SDK_GAME_PAUSE'), reward, send('SDK_GAME_START'), resolve);
    });
  const AdType = { Rewarded: 'rewarded', Interstitial: 'interstitial', Display: 'display' };
  expose('gdsdk', lenient({ AdType, showAd, showBanner: showAd }));
  inTurn(send('SDK_READY'));
}
