import type { SceneCalls } from '../../model/calls/scene.ts';
import type { ChildContexts } from '../child-contexts.ts';
import type { Animations } from '../clock/animations.ts';
import { installDevices } from '../devices.ts';
import type { Guards } from '../guards.ts';
import type { Realm } from '../realm.ts';
import { voiceListeners } from '../sound/voices.ts';
import { probeCanvas } from './canvas.ts';
import { DomProbe } from './dom.ts';
import { RasterPolicy } from './easel.ts';
import { listenForEngines } from './engines.ts';
import { Framebuffers } from './framebuffers.ts';
import { authorHook, probeHook } from './hook.ts';
import type { Listeners } from './listener-types.ts';
import { DrawRecorder } from './stage.ts';
import { probeState, type StateProbe } from './state.ts';
import { find, pointerHeard, survey } from './survey.ts';
import { probeWebGl } from './webgl.ts';

interface Parts {
  contexts: ChildContexts;
  guards: Guards;
  listeners: Listeners;
  animations: Animations | undefined;
}

export interface Probes {
  calls: SceneCalls;
  rasterPolicy: RasterPolicy;
  state: StateProbe;
  /** Ends the pictures that are being drawn. */
  flush(): void;
}

/** Sets up every witness of where things are. */
export function installProbes(realm: Realm, { contexts, guards, listeners, animations }: Parts): Probes {
  const { clock, options } = realm;
  const stage = new DrawRecorder(clock);
  const rasterPolicy = new RasterPolicy(realm);
  const framebuffers = new Framebuffers(stage);
  const releaseCanvas = options.probes ? probeCanvas(clock, stage, rasterPolicy, framebuffers) : undefined;
  if (options.probes) probeWebGl(clock, stage, rasterPolicy, framebuffers);
  const dom = animations && new DomProbe(stage, animations);
  const lookAtHook = probeHook(stage);
  listenForEngines();
  voiceListeners.push(({ label }) => stage.gauges.hear(label));
  const state = probeState(clock);

  clock.afterFrame.push(() => {
    if (stage.watching) {
      dom?.look(clock.nowMs);
      lookAtHook();
    }
    stage.endFrame();
  });

  const calls: SceneCalls = {
    setDetail: (detail) => stage.setDetail(detail),
    watch(pinned) {
      stage.start();
      dom?.start();
      stage.flush();
      guards.onPinnedLeave = pinned ? () => stage.cut() : undefined;
    },
    takeMotion(keepWatching) {
      if (!keepWatching) {
        dom?.stop();
        guards.onPinnedLeave = undefined;
      }
      return stage.take(keepWatching);
    },
    survey: () => survey(listeners, contexts, stage.sights()),
    drawnEntities: () => stage.entities(contexts.offset),
    find: (selector) => find(selector, contexts),
    callMount: () => void authorHook()?.mount?.(),
    pointerHeard: () => pointerHeard(listeners),
    ...installDevices(realm, listeners),
    keyListeners: () => listeners.keyStacks,
    sampleState: state.sample,
    markSurvivors: state.markSurvivors,
    takeState: state.take,
  };
  if (options.watching) calls.watch(false);

  return {
    calls,
    rasterPolicy,
    state,
    flush() {
      stage.flush();
      releaseCanvas?.();
    },
  };
}
