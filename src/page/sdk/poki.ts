import { declined, lenient } from './made-up.ts';
import { expose, signals } from './stand-in.ts';

type OnStart = () => void;

export function poki(): void {
  expose(
    'PokiSDK',
    lenient({
      ...signals('init', 'gameLoadingStart', 'gameLoadingFinished', 'gameplayStart', 'gameplayStop', 'commercialBreak'),
      async rewardedBreak(options?: OnStart | { onStart?: OnStart }) {
        // Not before the caller has returned.
        await undefined;
        (typeof options === 'function' ? options : options?.onStart)?.();
        return true;
      },
      isAdBlocked: () => false,
      getDeviceInfo: () => ({ category: 'desktop' }),
      getLanguage: () => 'en',
      getURLParam: (name: string) => new URLSearchParams(location.search).get(name) ?? '',
      shareableURL: async () => location.href,
      getUser: async () => null,
      getToken: async () => null,
      login: declined('login', 'CANCELLED'),
    }),
  );
}
