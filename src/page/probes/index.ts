import type { SceneCalls } from '../../model/calls/scene.ts';
import type { Animations } from '../clock/animations.ts';
import { installDevices } from '../devices.ts';
import type { Family } from '../family.ts';
import type { Guards } from '../guards.ts';
import type { Realm } from '../realm.ts';
import { voiceListeners } from '../sound/voices.ts';
import { probeCanvas } from './canvas.ts';
import { DomProbe } from './dom.ts';
import { Easel } from './easel.ts';
import { listenForEngines } from './engines.ts';
import { Framebuffers } from './framebuffers.ts';
import { authorHook, probeHook } from './hook.ts';
import type { Listeners } from './listeners.ts';
import { Stage } from './stage.ts';
import { probeState, type StateProbe } from './state.ts';
import { find, pointerHeard, survey } from './survey.ts';
import { probeWebGl } from './webgl.ts';

interface Parts {
  family: Family;
  guards: Guards;
  listeners: Listeners;
  animations: Animations | undefined;
}

export interface Probes {
  calls: SceneCalls;
  easel: Easel;
  state: StateProbe;
  /** Ends the pictures that are being drawn. */
  flush(): void;
}

/** Sets up every witness of where things are. */
export function installProbes(realm: Realm, { family, guards, listeners, animations }: Parts): Probes {
  const { clock, options } = realm;
  const stage = new Stage(clock);
  const easel = new Easel(realm);
  const framebuffers = new Framebuffers(stage);
  const releaseCanvas = options.probes ? probeCanvas(clock, stage, easel, framebuffers) : undefined;
  if (options.probes) probeWebGl(clock, stage, easel, framebuffers);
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
    survey: () => survey(listeners, family, stage.sights()),
    drawnEntities: () => stage.entities(family.offset),
    find: (selector) => find(selector, family),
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
    easel,
    state,
    flush() {
      stage.flush();
      releaseCanvas?.();
    },
  };
}
