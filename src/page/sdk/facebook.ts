import { declined, lenient, unfilled } from './made-up.ts';
import { BLANK_IMAGE, cloudSave, expose, inTurn, signals } from './stand-in.ts';

const none = async () => [];
const no = async () => false;
const idle = (...names: string[]) => Object.fromEntries(names.map((name) => [name, async () => {}]));
const identity = { getID: () => 'player', getName: () => 'Player', getPhoto: () => BLANK_IMAGE };

function entryOf(score: number, extraData?: string) {
  const timestamp = Math.floor(Date.now() / 1000);
  return lenient({
    getScore: () => score,
    getFormattedScore: () => String(score),
    getTimestamp: () => timestamp,
    getRank: () => 1,
    getExtraData: () => extraData ?? null,
    getPlayer: () => lenient({ ...identity }),
  });
}

/** It holds the player's own best score, and no other. */
function leaderboardOf(name: string) {
  let best: ReturnType<typeof entryOf> | null = null;
  const entries = async () => (best ? [best] : unfilled('getEntriesAsync'));
  return lenient({
    getName: () => name,
    getContextID: () => null,
    getEntryCountAsync: async () => (best ? 1 : 0),
    getPlayerEntryAsync: async () => best,
    getEntriesAsync: entries,
    getConnectedPlayerEntriesAsync: entries,
    async setScoreAsync(score: number, extraData?: string) {
      if (!best || score > best.getScore()) best = entryOf(score, extraData);
      return best;
    },
  });
}

const methodsOf = (members: object): string[] =>
  Object.entries(members).flatMap(([name, member]) =>
    typeof member === 'function' ? name : methodsOf(member).map((inner) => `${name}.${inner}`),
  );

export function facebook(): void {
  const [data, stats] = [cloudSave(), cloudSave()];
  const leaderboards = new Map<string, ReturnType<typeof leaderboardOf>>();
  const ad = async (placement: string) => lenient({ getPlacementID: () => placement });
  const sdk: object = lenient({
    ...signals('initializeAsync', 'startGameAsync'),
    ...idle('setLoadingProgress', 'setSessionData', 'shareAsync', 'updateAsync', 'onPause', 'postSessionScore'),
    // Phaser's plugin silently skips what is not in this list, and a game that waits for its save then never starts.
    getSupportedAPIs: () => methodsOf(sdk),
    getLocale: () => 'en_US',
    getPlatform: () => 'WEB',
    getSDKVersion: () => '8.0',
    getEntryPointData: () => null,
    getEntryPointAsync: async () => 'game_search',
    getInterstitialAdAsync: ad,
    getRewardedVideoAsync: ad,
    logEvent: () => null,
    canCreateShortcutAsync: no,
    checkCanPlayerMatchAsync: no,
    getLeaderboardAsync: async (name: string) =>
      leaderboards.set(name, leaderboards.get(name) ?? leaderboardOf(name)).get(name),
    player: lenient({
      ...identity,
      ...idle('flushDataAsync'),
      getDataAsync: data.get,
      setDataAsync: data.set,
      getStatsAsync: stats.get,
      setStatsAsync: stats.set,
      incrementStatsAsync: stats.increment,
      getSignedPlayerInfoAsync: async () => lenient({ getPlayerID: identity.getID, getSignature: () => '' }),
      getConnectedPlayersAsync: none,
    }),
    context: lenient({ getID: () => null, getType: () => 'SOLO', isSizeBetween: () => null, getPlayersAsync: none }),
    payments: lenient({
      onReady: async (callback?: () => void) => inTurn(callback),
      getCatalogAsync: async () => unfilled('payments.getCatalogAsync'),
      getPurchasesAsync: none,
      purchaseAsync: declined('payments.purchaseAsync', 'USER_INPUT'),
    }),
    tournament: lenient({ getTournamentsAsync: none }),
  });
  expose('FBInstant', sdk);
}
