import { type Callbacks, cloudSave, declined, expose, inTurn, lenient, signal, signals } from './stand-in.ts';

type AdOptions = { callbacks?: Callbacks };

export function yandex(): void {
  const [data, stats] = [cloudSave(), cloudSave()];
  const player = lenient({
    getData: data.get,
    setData: data.set,
    getStats: stats.get,
    setStats: stats.set,
    getMode: () => 'lite',
    isAuthorized: () => false,
    getName: () => '',
    getPhoto: () => '',
    getUniqueID: () => 'player',
    getPayingStatus: () => 'unknown',
  });
  const payments = lenient({
    getCatalog: async () => [],
    getPurchases: async () => [],
    purchase: declined('CANCELLED'),
  });
  const noEntries = async () => ({ entries: [], ranges: [], userRank: 0 });
  const leaderboards = lenient({
    getEntries: noEntries,
    getLeaderboardEntries: noEntries,
    getPlayerEntry: declined('LEADERBOARD_PLAYER_NOT_PRESENT'),
    getLeaderboardPlayerEntry: declined('LEADERBOARD_PLAYER_NOT_PRESENT'),
  });
  const no = () => false;
  const sdk = lenient({
    environment: { app: { id: '0' }, browser: { lang: 'en' }, i18n: { lang: 'en', tld: 'com' } },
    deviceInfo: { type: 'desktop', isDesktop: () => true, isMobile: no, isTablet: no, isTV: no },
    features: { LoadingAPI: signals('ready'), GameplayAPI: signals('start', 'stop') },
    adv: lenient({
      showFullscreenAdv: ({ callbacks: on }: AdOptions = {}) => inTurn(() => on?.onClose?.(false)),
      showRewardedVideo: ({ callbacks: on }: AdOptions = {}) => inTurn(on?.onOpen, on?.onRewarded, on?.onClose),
      getBannerAdvStatus: async () => ({ stickyAdvIsShowing: false }),
    }),
    auth: lenient({ openAuthDialog: declined('CANCELLED') }),
    feedback: lenient({ canReview: async () => ({ value: false, reason: 'NO_AUTH' }) }),
    shortcut: lenient({ canShowPrompt: async () => ({ canShow: false }) }),
    screen: { fullscreen: lenient({ status: 'off' }) },
    clipboard: lenient({}),
    EVENTS: { EXIT: 'EXIT', HISTORY_BACK: 'HISTORY_BACK' },
    payments,
    leaderboards,
    getPlayer: async () => player,
    getPayments: async () => payments,
    getLeaderboards: async () => leaderboards,
    getStorage: async () => localStorage,
    getFlags: async (options?: { defaultFlags?: object }) => options?.defaultFlags ?? {},
    isAvailableMethod: async () => false,
    serverTime: () => Date.now(),
    on: () => () => {},
  });
  expose('YaGames', {
    async init() {
      signal('init');
      return sdk;
    },
  });
}
