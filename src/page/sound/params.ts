import { patchAccessor, patchMethod, prototypeOf } from '../patch.ts';
import { type Transport, transportOf } from './contexts.ts';

/** A parameter of a realtime context. A ramp counts as a step at its end. */
interface Automation {
  transport: Transport;
  value: number;
  /** Still to come, in order. */
  changes: { atSeconds: number; value: number }[];
}

const PARAMS: Record<string, string[]> = {
  GainNode: ['gain'],
  OscillatorNode: ['frequency', 'detune'],
  AudioBufferSourceNode: ['playbackRate', 'detune'],
  BiquadFilterNode: ['frequency', 'detune', 'Q', 'gain'],
  StereoPannerNode: ['pan'],
  PannerNode: ['positionX', 'positionY', 'positionZ', 'orientationX', 'orientationY', 'orientationZ'],
};
const LISTENER_PARAMS = ['position', 'forward', 'up'].flatMap((name) => ['X', 'Y', 'Z'].map((axis) => name + axis));

/** An approach to a target is within 5% of it after three time constants. */
const TIME_CONSTANTS = 3;

// biome-ignore lint/suspicious/noExplicitAny: each method has its own arguments
const CHANGES: Record<string, (...args: any[]) => [value: number, atSeconds: number]> = {
  setValueAtTime: (value, at) => [value, at],
  linearRampToValueAtTime: (value, at) => [value, at],
  exponentialRampToValueAtTime: (value, at) => [value, at],
  setTargetAtTime: (value, at, timeConstant) => [value, at + TIME_CONSTANTS * timeConstant],
  setValueCurveAtTime: (curve, at, duration) => [curve[curve.length - 1], at + duration],
};

const automations = new WeakMap<AudioParam, Automation>();

function settle(automation: Automation): Automation {
  const { changes, transport } = automation;
  while (changes[0] && changes[0].atSeconds <= transport.seconds) {
    automation.value = changes[0].value;
    changes.shift();
  }
  return automation;
}

function adopt(param: AudioParam, context: BaseAudioContext): AudioParam {
  const transport = transportOf(context);
  if (transport && !automations.has(param)) automations.set(param, { transport, value: param.value, changes: [] });
  return param;
}

/** What the real parameter refuses is not thrown, since a replay would not throw it either. */
function makeHeard({ transport }: Automation, change: (transport: Transport) => void): void {
  try {
    if (transport.isHeard) change(transport);
  } catch {}
}

/** `timeAt` says which argument is a time. */
function automate(name: string, timeAt: number, edit: (automation: Automation, args: number[]) => void): void {
  patchMethod(
    prototypeOf('AudioParam'),
    name,
    (native) =>
      function (...args) {
        const automation = automations.get(this);
        if (!automation) return native.apply(this, args);
        edit(settle(automation), args);
        makeHeard(automation, (transport) => native.apply(this, args.with(timeAt, transport.toReal(args[timeAt]))));
        return this;
      },
  );
}

/** A context that never renders neither applies nor prunes its parameters' timelines, so they are kept here. */
export function installParams(): void {
  for (const [owner, names] of Object.entries(PARAMS)) {
    for (const name of names) {
      patchAccessor(prototypeOf(owner), name, (native) => ({
        get() {
          return adopt(native.get.call(this), this.context);
        },
      }));
    }
  }
  patchAccessor(prototypeOf('BaseAudioContext'), 'listener', (native) => ({
    get() {
      const listener = native.get.call(this);
      for (const name of LISTENER_PARAMS) adopt(listener[name], this);
      return listener;
    },
  }));

  patchAccessor(prototypeOf('AudioParam'), 'value', (native) => ({
    get() {
      const automation = automations.get(this);
      return automation ? settle(automation).value : native.get.call(this);
    },
    set(value) {
      const automation = automations.get(this);
      if (!automation) return native.set.call(this, value);
      settle(automation).value = Number(value);
      makeHeard(automation, () => native.set.call(this, value));
    },
  }));

  for (const [name, changeOf] of Object.entries(CHANGES)) {
    automate(name, 1, ({ changes }, args) => {
      const [value, atSeconds] = changeOf(...args);
      changes.splice(changes.findLastIndex((change) => change.atSeconds <= atSeconds) + 1, 0, { atSeconds, value });
    });
  }
  for (const name of ['cancelScheduledValues', 'cancelAndHoldAtTime']) {
    automate(name, 0, (automation, [fromSeconds = 0]) => {
      automation.changes = automation.changes.filter(({ atSeconds }) => atSeconds < fromSeconds);
    });
  }
}
