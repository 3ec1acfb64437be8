import type { SceneCalls } from '../../model/calls/scene.ts';
import type { ChildContexts } from '../child-contexts.ts';
import type { Animations } from '../clock/animations.ts';
import { installDevices } from '../devices.ts';
import type { Guards } from '../guards.ts';
import type { Realm } from '../realm.ts';
import { voiceListeners } from '../sound/voices.ts';
import { probeCanvas } from './canvas/canvas-probe.ts';
import { DomProbe } from './dom/dom-probe.ts';
import { listenForEngines } from './engines.ts';
import { authorHook, probeHook } from './hook/hook-probe.ts';
import type { Listeners } from './listener-types.ts';
import { PixelProbe } from './pixels/pixel-probe.ts';
import type { Probe } from './probe.ts';
import { RasterPolicy } from './raster-policy.ts';
import { probeState, type StateProbe } from './state.ts';
import { find, pointerHeard, survey } from './survey.ts';
import { DrawRecorder } from './tracking/draw-recorder.ts';
import { probeWebGl } from './webgl/webgl-probe.ts';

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
  /** Ends the display lists that are being drawn. */
  flush(): void;
}

/** Sets up a probe for each renderer. */
export function installProbes(realm: Realm, { contexts, guards, listeners, animations }: Parts): Probes {
  const { clock, options } = realm;
  const draws = new DrawRecorder(clock);
  const rasterPolicy = new RasterPolicy(realm);
  const context = { clock, draws, rasterPolicy, pixelProbe: new PixelProbe(draws) };
  const probes: Probe[] = [];
  if (options.probes) probes.push(probeCanvas(context), probeWebGl(context));
  if (animations) probes.push(new DomProbe(draws, animations));
  probes.push(probeHook(context));
  listenForEngines();
  voiceListeners.push(({ label }) => draws.gauges.hear(label));
  const state = probeState(clock);

  clock.afterFrame.push(() => {
    if (draws.watching) for (const probe of probes) probe.readFrame?.(clock.nowMs);
    draws.endFrame();
  });

  const calls: SceneCalls = {
    setDetail: (detail) => draws.setDetail(detail),
    watch(pinned) {
      draws.start();
      for (const probe of probes) probe.start?.();
      draws.flush();
      guards.onPinnedLeave = pinned ? () => draws.cut() : undefined;
    },
    takeMotion(keepWatching) {
      if (!keepWatching) {
        for (const probe of probes) probe.stop?.();
        guards.onPinnedLeave = undefined;
      }
      return draws.take(keepWatching);
    },
    survey: () => survey(listeners, contexts, draws.sights()),
    observe: () => ({ motion: calls.takeMotion(true), survey: calls.survey() }),
    drawnEntities: () => draws.entities(contexts.offset),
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
      draws.flush();
      for (const probe of probes) probe.release?.();
    },
  };
}
