import type { Clock } from '../clock/clock.ts';
import { patchAccessor, patchMethod, prototypeOf, watchConstructor } from '../patch.ts';
import type { Realm } from '../realm.ts';

// Taken before they are put on game time. Workers have none.
export const { resume: resumeNatively, suspend: suspendNatively } = (prototypeOf('AudioContext') ?? {}) as AudioContext;
export const realSeconds = Object.getOwnPropertyDescriptor(prototypeOf('BaseAudioContext') ?? {}, 'currentTime')?.get;

/**
 * The state and time of one realtime context. Unless a person listens, the real one stays suspended, so that no audio
 * thread, script processor or worklet spends CPU.
 */
export class Transport {
  state: 'suspended' | 'running' | 'closed' = 'suspended';
  /** Told of each change of state. */
  readonly watchers = new Set<() => void>();

  /** The real context does all that this one is told. The game still hears only of this one. */
  readonly isHeard: boolean;

  readonly #context: AudioContext;
  readonly #clock: Clock;
  #playedMs = 0;
  #sinceMs = 0;

  constructor(context: AudioContext, { clock, options }: Realm) {
    this.isHeard = !!options.live;
    this.#context = context;
    this.#clock = clock;
  }

  get seconds(): number {
    return (this.#playedMs + (this.state === 'running' ? this.#clock.read() - this.#sinceMs : 0)) / 1000;
  }

  /** A time of this context, on the real one's clock. */
  toReal(seconds = 0): number {
    return realSeconds?.call(this.#context) + Math.max(0, seconds - this.seconds);
  }

  change(state: Transport['state']): void {
    if (state === this.state || this.state === 'closed') return;
    this.#playedMs = this.seconds * 1000;
    this.#sinceMs = this.#clock.read();
    this.state = state;
    if (this.isHeard && state !== 'closed')
      (state === 'running' ? resumeNatively : suspendNatively).call(this.#context).catch(() => {});
    for (const watcher of this.watchers) watcher();
    this.#clock.after(0, () => this.#context.dispatchEvent(new Event('statechange')));
  }
}

const transports = new WeakMap<BaseAudioContext, Transport>();

/** An offline context has none: it really renders. */
export const transportOf = (context: BaseAudioContext): Transport | undefined => transports.get(context);

export function installContexts(realm: Realm): void {
  const realtime = prototypeOf('AudioContext') as AudioContext;
  const base = prototypeOf('BaseAudioContext');

  watchConstructor<AudioContext>('AudioContext', (context) => {
    const transport = new Transport(context, realm);
    transports.set(context, transport);
    realm.listen(context, 'statechange', (event) => event.isTrusted && event.stopImmediatePropagation());
    if (!transport.isHeard) suspendNatively.call(context).catch(() => {});
    transport.change('running');
  });

  for (const [name, field] of [
    ['state', 'state'],
    ['currentTime', 'seconds'],
  ] as const) {
    patchAccessor(base, name, (native) => ({
      get() {
        return transportOf(this)?.[field] ?? native.get.call(this);
      },
    }));
  }

  // A closed context is left to the native methods, which reject.
  const whileOpen = (name: string, act: (transport: Transport, native: () => Promise<void>) => Promise<void>) =>
    patchMethod(
      realtime,
      name,
      (native) =>
        function () {
          const transport = transportOf(this);
          return transport && transport.state !== 'closed'
            ? act(transport, () => native.call(this))
            : native.call(this);
        },
    );
  whileOpen('resume', async (transport) => transport.change('running'));
  whileOpen('suspend', async (transport) => transport.change('suspended'));
  whileOpen('close', (transport, closeNatively) => {
    transport.change('closed');
    const closing = closeNatively();
    realm.waitFor(closing);
    return closing;
  });

  patchMethod(
    realtime,
    'getOutputTimestamp',
    () =>
      function () {
        return { contextTime: this.currentTime, performanceTime: performance.now() };
      },
  );
}
