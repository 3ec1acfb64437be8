import { expose, lenient, signals } from './stand-in.ts';

export function poki(): void {
  expose(
    'PokiSDK',
    lenient({
      ...signals('init', 'gameLoadingStart', 'gameLoadingFinished', 'gameplayStart', 'gameplayStop', 'commercialBreak'),
      rewardedBreak: async () => true,
      isAdBlocked: () => false,
      getLanguage: () => 'en',
      getURLParam: (name: string) => new URLSearchParams(location.search).get(name) ?? '',
      shareableURL: async () => location.href,
    }),
  );
}
