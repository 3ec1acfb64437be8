import type { Clock } from '../clock/clock.ts';
import { patchAccessor, patchMethod, prototypeOf, watchConstructor } from '../patch.ts';
import type { Realm } from '../realm.ts';

/**
 * The state and time of one realtime context. The real one stays suspended, so that no audio thread, script processor
 * or worklet spends CPU.
 */
export class Transport {
  state: 'suspended' | 'running' | 'closed' = 'suspended';
  /** Told of each change of state. */
  readonly watchers = new Set<() => void>();

  readonly #context: AudioContext;
  readonly #clock: Clock;
  #playedMs = 0;
  #sinceMs = 0;

  constructor(context: AudioContext, clock: Clock) {
    this.#context = context;
    this.#clock = clock;
  }

  get seconds(): number {
    return (this.#playedMs + (this.state === 'running' ? this.#clock.read() - this.#sinceMs : 0)) / 1000;
  }

  change(state: Transport['state']): void {
    if (state === this.state || this.state === 'closed') return;
    this.#playedMs = this.seconds * 1000;
    this.#sinceMs = this.#clock.read();
    this.state = state;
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
  const suspendNatively = realtime.suspend;

  watchConstructor<AudioContext>('AudioContext', (context) => {
    const transport = new Transport(context, realm.clock);
    transports.set(context, transport);
    realm.listen(context, 'statechange', (event) => event.isTrusted && event.stopImmediatePropagation());
    suspendNatively.call(context).catch(() => {});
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
