import { SDK_PAUSE_EVENT } from '../../model/portal-profile.ts';
import { expose, lenient, signals } from './stand-in.ts';

export function youtube(): void {
  let saved = '';
  const neverCalled = () => () => {};
  expose('ytgame', {
    IN_PLAYABLES_ENV: true,
    SDK_VERSION: '1',
    SdkError: class SdkError extends Error {},
    SdkErrorType: { UNKNOWN: 0, API_UNAVAILABLE: 1, INVALID_PARAMS: 2, SIZE_LIMIT_EXCEEDED: 3 },
    game: lenient({
      ...signals('firstFrameReady', 'gameReady'),
      loadData: async () => saved,
      async saveData(data: string) {
        saved = data;
      },
    }),
    system: lenient({
      getLanguage: async () => 'en-US',
      isAudioEnabled: () => true,
      onAudioEnabledChange: neverCalled,
      onResume: neverCalled,
      onPause(callback: () => void) {
        addEventListener(SDK_PAUSE_EVENT, callback);
        return () => removeEventListener(SDK_PAUSE_EVENT, callback);
      },
    }),
    ads: lenient({
      AdResult: { UNKNOWN: 0, SHOWED: 1, REJECTED: 2, DISMISSED: 3 },
      requestRewardedAd: async () => true,
    }),
    engagement: lenient({}),
    health: lenient({}),
  });
}
