import type { ResourceCalls } from '../../model/calls/resources.ts';
import type { Realm } from '../realm.ts';
import { watchBuffers, watchWasm } from './buffers.ts';
import { watchGpu } from './gpu.ts';
import { watchBlobUrls, watchHandles } from './handles.ts';
import { availableHooks, callHooks, hookPending } from './hooks.ts';
import { describeLinks, unfocusLink } from './links.ts';
import { watchListeners } from './listeners.ts';
import { watchNodes } from './nodes.ts';
import { watchObservers } from './observers.ts';
import { isCovered } from './reach.ts';
import { ResourceRegistry, tally } from './registry.ts';
import { installSlowLoads } from './slow-loads.ts';
import { storageRestorer } from './storage.ts';
import { installStrictMode } from './strict-mode.ts';
import { countLoops, type Rounds, soundLines, taskLines } from './tasks.ts';
import { countSurfaces, GameView } from './view.ts';

const WATCHERS = [
  watchListeners,
  watchObservers,
  watchHandles,
  watchBlobUrls,
  watchGpu,
  watchNodes,
  watchBuffers,
  watchWasm,
];

export function installResources(realm: Realm): ResourceCalls {
  const { clock, isWorker } = realm;
  const registry = new ResourceRegistry();
  for (const watch of WATCHERS) watch(registry, realm);
  const strictMode = installStrictMode();
  const view = new GameView();
  const rounds: Rounds = new Map();
  let latestRound = 0;
  // Every frame and worker gets every call; mounting and unmounting belong to the top document.
  const isTop = !isWorker && window === window.top;

  return {
    beginRound(round) {
      latestRound = registry.round = clock.owner = round;
      rounds.set(round, { fromMs: rounds.get(round)?.fromMs ?? clock.nowMs, toMs: Infinity });
    },
    endRound() {
      Object.assign(rounds.get(registry.round) ?? {}, { toMs: clock.nowMs });
      registry.round = clock.owner = 0;
    },
    countResources: () =>
      tally([...taskLines(clock, rounds), ...soundLines(clock, rounds), ...registry.lines()], latestRound),
    restoreStorage: storageRestorer(),
    callHooks: (names) => callHooks(isTop ? names : []),
    hookPending,
    pageState: () => ({
      url: location.href,
      historyLength: isTop ? history.length : 0,
      hook: availableHooks(),
      surfaces: isTop ? countSurfaces() : 0,
      loops: countLoops(clock),
      react: strictMode.seen,
    }),
    describeLinks: (clickables) => (isTop ? describeLinks(clickables) : []),
    isCovered: (selector) => isTop && isCovered(selector),
    markOutside: (forget) => (isTop ? view.markOutside(forget) : undefined),
    findView: () => (isTop ? view.find() : undefined),
    viewState: () => view.state,
    unfocusLink: () => (isTop ? unfocusLink() : undefined),
    goBack: () => (isTop ? history.back() : undefined),
    setStrictMode(on) {
      strictMode.on = on;
    },
    delayLoads: installSlowLoads(clock),
  };
}
