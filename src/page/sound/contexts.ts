import type { Clock } from '../clock/clock.ts';
import { patchAccessor, patchMethod, prototypeOf, watchConstructor } from '../patch.ts';
import type { Realm } from '../realm.ts';
import { maySound } from './voices.ts';

/**
 * The state and time of one realtime context. The real one stays suspended, so that no audio thread, script processor
 * or worklet spends CPU.
 */
export class Transport {
  state: 'suspended' | 'running' | 'closed' = 'suspended';
  /** False once the game has suspended it: the autoplay policy then does not start it. */
  wanted = true;
  /** Told of each change of state. */
  readonly watchers = new Set<() => void>();

  readonly #context: AudioContext;
  readonly #clock: Clock;
  #playedMs = 0;
  #sinceMs = 0;
  #started: PromiseWithResolvers<void> | undefined;

  constructor(context: AudioContext, clock: Clock) {
    this.#context = context;
    this.#clock = clock;
  }

  get seconds(): number {
    return (this.#playedMs + (this.state === 'running' ? this.#clock.read() - this.#sinceMs : 0)) / 1000;
  }

  startIfAllowed(): void {
    if (this.wanted && maySound()) this.change('running');
  }

  /** As in Chromium, the promise stays pending until the autoplay policy lets the context start. */
  resume(): Promise<void> {
    this.wanted = true;
    this.startIfAllowed();
    if (this.state === 'running') return Promise.resolve();
    this.#started ??= Promise.withResolvers();
    return this.#started.promise;
  }

  change(state: Transport['state']): void {
    if (state === this.state || this.state === 'closed') return;
    this.#playedMs = this.seconds * 1000;
    this.#sinceMs = this.#clock.read();
    this.state = state;
    if (state === 'running') {
      this.#started?.resolve();
      this.#started = undefined;
    }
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
    transport.startIfAllowed();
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
  whileOpen('resume', (transport) => transport.resume());
  whileOpen('suspend', async (transport) => {
    transport.wanted = false;
    transport.change('suspended');
  });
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
