import type { Clock } from '../clock/clock.ts';
import { listen } from '../natives.ts';
import { patchMethod, prototypeOf } from '../patch.ts';
import { type Transport, transportOf } from './contexts.ts';
import { holdsSound, reachesSpeakers } from './graph.ts';
import { beginVoice, endVoice, type Voice } from './voices.ts';

/** A started source of a realtime context. The real node starts only for a person to hear. */
class SourceVoice implements Voice {
  readonly label: string;
  readonly #node: AudioScheduledSourceNode;
  readonly #transport: Transport;
  readonly #clock: Clock;
  readonly #startSeconds: number;
  readonly #lengthSeconds: number;
  #stopSeconds = Infinity;
  #timer = 0;
  #ended = false;

  constructor(node: AudioScheduledSourceNode, transport: Transport, clock: Clock, [when, offset, duration]: number[]) {
    this.label = node[Symbol.toStringTag as never];
    this.#node = node;
    this.#transport = transport;
    this.#clock = clock;
    this.#startSeconds = Math.max(when ?? 0, transport.seconds);
    this.#lengthSeconds = Infinity;
    if (node instanceof AudioBufferSourceNode) {
      const rest = node.loop ? Infinity : (node.buffer?.duration ?? 0) - (offset ?? 0);
      this.#lengthSeconds = Math.min(rest, duration ?? Infinity) / Math.abs(node.playbackRate.value) || 0;
    }
    beginVoice(this, clock.nowMs);
    transport.watchers.add(this.#schedule);
    this.#schedule();
  }

  get #endSeconds(): number {
    return Math.min(this.#startSeconds + this.#lengthSeconds, this.#stopSeconds);
  }

  isEndless(): boolean {
    return this.#endSeconds === Infinity;
  }

  isAudible(): boolean {
    const node = this.#node;
    const { seconds } = this.#transport;
    if (seconds < this.#startSeconds || seconds >= this.#endSeconds || !reachesSpeakers(node)) return false;
    if (!(node instanceof AudioBufferSourceNode)) return node instanceof OscillatorNode;
    // Games loop an empty buffer to keep a context awake.
    return !!node.buffer && holdsSound(node.buffer.getChannelData(0));
  }

  stop(atSeconds: number): void {
    if (this.#ended) return;
    this.#stopSeconds = atSeconds;
    this.#schedule();
  }

  readonly #schedule = (): void => {
    this.#clock.clearTimer(this.#timer);
    const { state, seconds } = this.#transport;
    if (state === 'closed') this.#release();
    if (state !== 'running' || this.isEndless()) return;
    this.#timer = this.#clock.after((this.#endSeconds - seconds) * 1000, () => {
      this.#release();
      this.#node.dispatchEvent(new Event('ended'));
    });
  };

  #release(): void {
    this.#ended = true;
    this.#transport.watchers.delete(this.#schedule);
    endVoice(this);
  }
}

export function installSources(clock: Clock): void {
  const voices = new WeakMap<AudioScheduledSourceNode, SourceVoice>();
  for (const owner of ['AudioScheduledSourceNode', 'AudioBufferSourceNode']) {
    patchMethod(
      prototypeOf(owner),
      'start',
      (native) =>
        function (...args) {
          const transport = transportOf(this.context);
          if (!transport) return native.apply(this, args);
          if (voices.has(this)) throw new DOMException('cannot call start more than once.', 'InvalidStateError');
          voices.set(this, new SourceVoice(this, transport, clock, args));
          if (!transport.isHeard) return;
          listen(this, 'ended', (event) => event.isTrusted && event.stopImmediatePropagation());
          native.call(this, transport.toReal(args[0]), ...args.slice(1));
        },
    );
  }
  patchMethod(
    prototypeOf('AudioScheduledSourceNode'),
    'stop',
    (native) =>
      function (...args) {
        const voice = voices.get(this);
        if (!voice) return native.apply(this, args);
        voice.stop(args[0] ?? 0);
        const transport = transportOf(this.context);
        if (transport?.isHeard) native.call(this, transport.toReal(args[0]));
      },
  );
}
