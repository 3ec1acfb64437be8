import { declined, lenient } from './made-up.ts';
import { type Callback, type Callbacks, expose, inTurn, signals } from './stand-in.ts';

/** Version 2 takes a callback where version 3 returns a promise. */
const answer =
  <Value>(value: Value) =>
  async (callback?: Callback): Promise<Value> => {
    callback?.(undefined, value);
    return value;
  };

/** Version 1 is a singleton that sends events. */
function firstVersion(game: object) {
  const events = new EventTarget();
  const send = (type: string) => () => events.dispatchEvent(new Event(type));
  const sdk = lenient({
    ...game,
    init: () => inTurn(send('initialized')),
    requestAd: () => inTurn(send('adStarted'), send('adFinished')),
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
  });
  return { getInstance: () => sdk };
}

export function crazygames(): void {
  const game = signals('loadingStart', 'loadingStop', 'gameplayStart', 'gameplayStop');
  const systemInfo = {
    countryCode: 'US',
    locale: 'en-US',
    browser: { name: 'Chrome', version: '' },
    os: { name: 'Linux', version: '' },
    device: { type: 'desktop' },
  };
  const SDK = lenient({
    ...signals('init'),
    environment: 'crazygames',
    getEnvironment: answer('crazygames'),
    isQaTool: false,
    game: lenient({
      ...game,
      settings: { disableChat: false, muteAudio: false },
      isInstantJoin: false,
      isInstantMultiplayer: false,
      inviteParams: null,
      getInviteParam: () => null,
      inviteLink: () => location.href,
      showInviteButton: () => location.href,
    }),
    ad: lenient({
      hasAdblock: answer(false),
      requestAd: async (_type: string, on?: Callbacks) => inTurn(on?.adStarted, on?.adFinished),
    }),
    user: lenient({
      isUserAccountAvailable: false,
      systemInfo,
      getSystemInfo: answer(systemInfo),
      getUser: answer(null),
      getUserToken: declined('user.getUserToken', 'userNotAuthenticated'),
      getXsollaUserToken: declined('user.getXsollaUserToken', 'userNotAuthenticated'),
      showAuthPrompt: declined('user.showAuthPrompt', 'userCancelled'),
      showAccountLinkPrompt: async () => ({ response: 'no' }),
    }),
    banner: lenient({}),
    analytics: lenient({}),
    data: localStorage,
  });
  expose('CrazyGames', { SDK, CrazySDK: firstVersion(game) });
}
