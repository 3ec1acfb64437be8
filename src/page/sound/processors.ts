import type { Sound } from '../../model/calls/sound.ts';
import type { Clock } from '../clock/clock.ts';
import { NativePromise, realNow, within } from '../natives.ts';
import { afterMethod, captureStack, prototypeOf, watchConstructor } from '../patch.ts';
import { realSeconds, resumeNatively, suspendNatively } from './contexts.ts';
import { holdsSound, reachesSpeakers } from './graph.ts';
import { nextVoiceId } from './voices.ts';

/** 46 ms at the usual rate. */
const SAMPLES = 2048;
const POLL_MS = 10;
const RENDER_LIMIT_MS = 3000;

// Taken before they are put on game time. Workers have none.
const { connect, disconnect } = (prototypeOf('AudioNode') ?? {}) as AudioNode;
const { AnalyserNode, AudioBuffer, AudioProcessingEvent } = globalThis;

/** A script processor does not tell how many channels it takes and gives. */
const channels = new WeakMap<ScriptProcessorNode, [inputs: number, outputs: number]>();

/** Asks for one block, as the audio thread would. */
function scriptSounds(node: ScriptProcessorNode): boolean {
  const { sampleRate, currentTime } = node.context;
  const [inputBuffer, outputBuffer] = (channels.get(node) as number[]).map(
    (count) => new AudioBuffer({ length: node.bufferSize, sampleRate, numberOfChannels: count || 1 }),
  ) as [AudioBuffer, AudioBuffer];
  node.dispatchEvent(
    new AudioProcessingEvent('audioprocess', { playbackTime: currentTime, inputBuffer, outputBuffer }),
  );
  return Array.from({ length: outputBuffer.numberOfChannels }, (_, channel) =>
    outputBuffer.getChannelData(channel),
  ).some(holdsSound);
}

/** Only the audio thread can run a worklet, so the real context runs for a moment. */
async function workletSounds(node: AudioWorkletNode): Promise<boolean> {
  if (node.numberOfOutputs === 0) return false;
  const { context } = node;
  const analyser = new AnalyserNode(context, { fftSize: SAMPLES });
  Reflect.apply(connect, node, [analyser]);
  // The first half lets the worklet take the messages that wait for it.
  const untilSeconds = realSeconds?.call(context) + (2 * SAMPLES) / context.sampleRate;
  const hasRendered = (): boolean => realSeconds?.call(context) >= untilSeconds;
  const limitMs = realNow() + RENDER_LIMIT_MS;
  resumeNatively.call(context).catch(() => {});
  while (!hasRendered() && realNow() < limitMs) await within(POLL_MS, new NativePromise(() => {}));
  const samples = new Float32Array(SAMPLES);
  analyser.getFloatTimeDomainData(samples);
  Reflect.apply(disconnect, node, [analyser]);
  // What could not be listened to is not known to be silent.
  const sounds = !hasRendered() || holdsSound(samples);
  await within(POLL_MS, suspendNatively.call(context));
  return sounds;
}

/** Follows the nodes whose sound the game's own code computes. Returns the way to hear them. */
export function installProcessors(clock: Clock): () => Promise<Sound[]> {
  const processors = new Map<WeakRef<ScriptProcessorNode | AudioWorkletNode>, Sound>();

  function add(node: ScriptProcessorNode | AudioWorkletNode): void {
    const label = node[Symbol.toStringTag as never];
    // Not `endless`: whether it is music cannot be told.
    const sound = { id: nextVoiceId(), label, stack: captureStack(), atMs: clock.nowMs, endless: false };
    for (const ref of processors.keys()) if (!ref.deref()) processors.delete(ref);
    processors.set(new WeakRef(node), sound);
  }
  watchConstructor('AudioWorkletNode', add);
  afterMethod<unknown, ScriptProcessorNode>(
    prototypeOf('BaseAudioContext'),
    'createScriptProcessor',
    (_, node, [, inputs = 2, outputs = 2]) => {
      channels.set(node, [Number(inputs), Number(outputs)]);
      add(node);
    },
  );

  return async () => {
    const heard: Sound[] = [];
    for (const [ref, sound] of processors) {
      const node = ref.deref();
      const sounds =
        node && reachesSpeakers(node) && ('bufferSize' in node ? scriptSounds(node) : await workletSounds(node));
      if (sounds) heard.push({ ...sound });
      // What follows a silence is another sound.
      else sound.id = nextVoiceId();
    }
    return heard;
  };
}
