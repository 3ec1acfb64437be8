import { cloudSave, declined, expose, lenient, signals } from './stand-in.ts';

export function facebook(): void {
  const [data, stats] = [cloudSave(), cloudSave()];
  const none = async () => [];
  const ad = async (placement: string) => lenient({ getPlacementID: () => placement });
  expose(
    'FBInstant',
    lenient({
      ...signals('initializeAsync', 'startGameAsync'),
      getLocale: () => 'en_US',
      getPlatform: () => 'WEB',
      getSDKVersion: () => '8.0',
      getSupportedAPIs: () => [],
      getEntryPointData: () => null,
      getEntryPointAsync: async () => 'game_search',
      getInterstitialAdAsync: ad,
      getRewardedVideoAsync: ad,
      getLeaderboardAsync: async (name: string) =>
        lenient({ getName: () => name, getEntriesAsync: none, getConnectedPlayerEntriesAsync: none }),
      player: lenient({
        getID: () => 'player',
        getName: () => 'Player',
        getPhoto: () => null,
        getDataAsync: data.get,
        setDataAsync: data.set,
        getStatsAsync: stats.get,
        setStatsAsync: stats.set,
        getConnectedPlayersAsync: none,
      }),
      context: lenient({ getID: () => null, getType: () => 'SOLO', getPlayersAsync: none }),
      payments: lenient({ getCatalogAsync: none, getPurchasesAsync: none, purchaseAsync: declined('USER_INPUT') }),
      tournament: lenient({ getTournamentsAsync: none }),
    }),
  );
}
