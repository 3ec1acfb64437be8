import { declined, lenient, unfilled } from './made-up.ts';
import { portalPauses } from './pauses.ts';
import { BLANK_IMAGE, type Callback, type Callbacks, cloudSave, expose, inTurn, signal, signals } from './stand-in.ts';

type AdOptions = { callbacks?: Callbacks };

const none = async () => [];
const no = () => false;

function guest() {
  const [data, stats] = [cloudSave(), cloudSave()];
  return lenient({
    signature: undefined,
    getData: data.get,
    setData: data.set,
    getStats: stats.get,
    setStats: stats.set,
    incrementStats: async (amounts: Record<string, number>) => ({ newKeys: [], stats: await stats.increment(amounts) }),
    getMode: () => 'lite',
    isAuthorized: no,
    getName: () => '',
    getPhoto: () => BLANK_IMAGE,
    getID: () => 'player',
    getUniqueID: () => 'player',
    getIDsPerGame: none,
    getPayingStatus: () => 'unknown',
  });
}

/** The older object, from `getLeaderboards`, has the same methods under longer names. */
function emptyLeaderboards() {
  const describe = (name: string) => ({
    appID: '0',
    default: false,
    name,
    title: { en: name, ru: name },
    description: { invert_sort_order: false, score_format: { options: { decimal_offset: 0 } }, type: 'numeric' },
  });
  const getDescription = async (name: string) => describe(name);
  const getEntries = async (name: string) => ({
    leaderboard: describe(name),
    entries: unfilled('leaderboards.getEntries'),
    ranges: [],
    userRank: 0,
  });
  const getPlayerEntry = declined('leaderboards.getPlayerEntry', 'LEADERBOARD_PLAYER_NOT_PRESENT');
  return lenient({
    getDescription,
    getEntries,
    getPlayerEntry,
    getLeaderboardDescription: getDescription,
    getLeaderboardEntries: getEntries,
    getLeaderboardPlayerEntry: getPlayerEntry,
  });
}

export function yandex(): void {
  const { pause, resume } = portalPauses();
  const events = new Map(Object.entries({ game_api_pause: pause, game_api_resume: resume }));
  const on = (name: string, listener: Callback) => events.get(name)?.on(listener) ?? (() => {});
  const [player, leaderboards] = [guest(), emptyLeaderboards()];
  const payments = lenient({
    getCatalog: async () => unfilled('payments.getCatalog'),
    getPurchases: none,
    purchase: declined('payments.purchase', 'CANCELLED'),
  });
  const noBanner = async () => ({ stickyAdvIsShowing: false });
  const eventNames = ['EXIT', 'HISTORY_BACK', 'ACCOUNT_SELECTION_DIALOG_OPENED', 'ACCOUNT_SELECTION_DIALOG_CLOSED'];
  const sdk = lenient({
    environment: { app: { id: '0' }, browser: { lang: 'en' }, i18n: { lang: 'en', tld: 'com' }, payload: null },
    deviceInfo: { type: 'desktop', isDesktop: () => true, isMobile: no, isTablet: no, isTV: no },
    features: lenient({
      LoadingAPI: lenient(signals('ready')),
      GameplayAPI: lenient(signals('start', 'stop')),
      GamesAPI: lenient({
        getAllGames: async () => ({ games: unfilled('GamesAPI.getAllGames'), developerURL: location.href }),
        getGameByID: async () => ({ isAvailable: false }),
      }),
    }),
    adv: lenient({
      showFullscreenAdv: ({ callbacks: ad }: AdOptions = {}) => inTurn(() => ad?.onClose?.(false)),
      showRewardedVideo: ({ callbacks: ad }: AdOptions = {}) =>
        inTurn(pause.send, ad?.onOpen, ad?.onRewarded, () => ad?.onClose?.(true), resume.send),
      getBannerAdvStatus: noBanner,
      showBannerAdv: noBanner,
      hideBannerAdv: noBanner,
    }),
    auth: lenient({ openAuthDialog: declined('auth.openAuthDialog', 'CANCELLED') }),
    bonuses: lenient({ getCatalog: none, getPlayerBonuses: none }),
    feedback: lenient({
      canReview: async () => ({ value: false, reason: 'NO_AUTH' }),
      requestReview: async () => ({ feedbackSent: false }),
    }),
    multiplayer: lenient({ sessions: lenient({ init: none, push: async () => ({ status: 'ok' }) }) }),
    shortcut: lenient({
      canShowPrompt: async () => ({ canShow: false }),
      showPrompt: async () => ({ outcome: 'rejected' }),
    }),
    screen: lenient({ fullscreen: lenient({ status: 'off', STATUS_ON: 'on', STATUS_OFF: 'off' }) }),
    EVENTS: Object.fromEntries(eventNames.map((name) => [name, name])),
    payments,
    leaderboards,
    getPlayer: async () => player,
    getPayments: async () => payments,
    getLeaderboards: async () => leaderboards,
    getStorage: async () => localStorage,
    getFlags: async (options?: { defaultFlags?: object }) => options?.defaultFlags ?? {},
    isAvailableMethod: async () => false,
    serverTime: () => Date.now(),
    on,
    onEvent: on,
    off: (name: string, listener: Callback) => events.get(name)?.off(listener),
  });
  expose('YaGames', {
    async init() {
      signal('init');
      return sdk;
    },
  });
}
