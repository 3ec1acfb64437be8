import { patchMethod, prototypeOf } from '../patch.ts';
import { transportOf } from './contexts.ts';

/** Fades end on a small value, since an exponential ramp cannot reach zero. This is -54 dB. */
export const SILENCE = 0.002;

export const holdsSound = (samples: Float32Array): boolean => samples.some((sample) => Math.abs(sample) > SILENCE);

const outputs = new WeakMap<AudioNode, Set<AudioNode>>();

function gainToSpeakers(node: AudioNode, path: AudioNode[]): number {
  if (node instanceof AudioDestinationNode) return 1;
  if (path.includes(node)) return 0;
  const onward = [...(outputs.get(node) ?? [])].map((next) => gainToSpeakers(next, [...path, node]));
  return Math.max(0, ...onward) * (node instanceof GainNode ? Math.abs(node.gain.value) : 1);
}

/** Whether a signal from this node would be heard now. */
export const reachesSpeakers = (node: AudioNode): boolean =>
  transportOf(node.context)?.state === 'running' && gainToSpeakers(node, []) > SILENCE;

export function installGraph(): void {
  const prototype = prototypeOf('AudioNode');
  patchMethod(
    prototype,
    'connect',
    (native) =>
      function (...args) {
        const result = native.apply(this, args);
        if (args[0] instanceof AudioNode) outputs.set(this, (outputs.get(this) ?? new Set()).add(args[0]));
        return result;
      },
  );
  patchMethod(
    prototype,
    'disconnect',
    (native) =>
      function (...args) {
        native.apply(this, args);
        if (typeof args[0] === 'object') outputs.get(this)?.delete(args[0]);
        else outputs.delete(this);
      },
  );
}
