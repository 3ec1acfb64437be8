import { lenient } from './made-up.ts';
import { portalPauses } from './pauses.ts';
import { expose, signals } from './stand-in.ts';

export function youtube(): void {
  let saved = '';
  const { pause, resume } = portalPauses();
  const ytgame = lenient({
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
      onAudioEnabledChange: () => () => {},
      onPause: pause.on,
      onResume: resume.on,
    }),
    ads: lenient({
      AdResult: { UNKNOWN: 0, SHOWED: 1, REJECTED: 2, DISMISSED: 3 },
      requestRewardedAd: async () => true,
    }),
    engagement: lenient({}),
    health: lenient({}),
  });
  expose('ytgame', ytgame);
}
