import { BLOCKED_LIMIT_MS, Child } from './child.ts';
import { passOnLineage } from './lineage.ts';
import { isWorker, listen, NativePromise } from './natives.ts';
import { afterMethod, patchMethod, watchConstructor } from './patch.ts';
import type { Realm } from './realm.ts';
import { SharedTime, watchBlocking, watchWasmThreads } from './threads.ts';

/** Marks the runtime's own messages. They share the game's channel, so that they keep their order with its own. */
const MARK = '__loopAudit';
const START_LIMIT_MS = 5000;

export type Order =
  | { type: 'tick'; timeMs: number; frame: boolean }
  | { type: 'call'; name: string; args: unknown[]; offset: { x: number; y: number } };
type Message =
  | Order
  | { type: 'hello' | 'bye' | 'blocked' }
  | { type: 'time'; cell: Float64Array; joinedMs: number }
  | { type: 'answer'; value: unknown; hasTasks: boolean };

export interface ChildContexts {
  /** This frame or worker is led by another. */
  isChild: boolean;
  hasChildren(): boolean;
  tick(timeMs: number, frame: boolean): Promise<unknown[]>;
  call(name: string, args: unknown[]): Promise<unknown[]>;
  /** Where this document lies in the top one's viewport. */
  offset: { x: number; y: number };
}

const postToWorker = globalThis.Worker?.prototype.postMessage;
const postFromWorker = globalThis.postMessage.bind(globalThis) as (message: unknown) => void;

/** Links a document to its frames and workers, so that one clock leads them all. */
export function installChildContexts(
  { clock, waitFor }: Realm,
  obey: (order: Order) => Promise<unknown>,
): ChildContexts {
  const startMs = clock.nowMs;
  const parentWindow = isWorker || parent === window ? undefined : parent;
  const children = new Set<Child>();
  const childOf = new WeakMap<object, Child>();
  const madeMs = new WeakMap<object, number>();
  const wasmThreads = new WeakSet<object>();
  const sharedTime = new SharedTime(clock);
  /** Called when a thread is done with what it was woken for. */
  const onRest: (() => void)[] = [];

  const postToParent = (message: Message): void =>
    parentWindow ? parentWindow.postMessage({ [MARK]: message }, '*') : postFromWorker({ [MARK]: message });

  function leave(sender: object): void {
    const child = childOf.get(sender);
    child?.answer(undefined);
    if (child) children.delete(child);
  }

  function receive(event: MessageEvent, sender: Window | Worker): Message | undefined {
    const message: Message | undefined = event.data?.[MARK];
    if (!message) return undefined;
    event.stopImmediatePropagation();
    const child = childOf.get(sender);
    if (message.type === 'tick' || message.type === 'call') {
      if (message.type === 'call') contexts.offset = message.offset;
      const answer = (value?: unknown): void => postToParent({ type: 'answer', value, hasTasks: clock.hasTasks });
      obey(message).then(answer, () => answer());
    } else if (message.type === 'time') sharedTime.follow(message.cell, message.joinedMs);
    else if (message.type === 'answer' || message.type === 'blocked') {
      if (child?.isBlocked) for (const rested of onRest.splice(0)) rested();
      if (message.type === 'answer') child?.answer(message.value, message.hasTasks);
      else child?.block();
    } else if (sender) {
      leave(sender);
      if (message.type === 'bye') return message;
      const joined = new Child(sender, madeMs.get(sender) ?? clock.nowMs - startMs);
      children.add(joined);
      childOf.set(sender, joined);
    }
    return message;
  }

  function ask(child: Child, orderFor: (child: Child, target: Window | Worker) => Order): Promise<unknown> | undefined {
    const target = child.target.deref();
    if (!target || ('closed' in target && target.closed)) children.delete(child);
    if (!target || !children.has(child) || child.isBusy) return undefined;
    const message = { [MARK]: orderFor(child, target) };
    if ('closed' in target) target.postMessage(message, '*');
    else postToWorker.call(target, message);
    return child.expect(wasmThreads.has(target));
  }

  const askAll = (orderFor: Parameters<typeof ask>[1]): Promise<unknown[]> =>
    NativePromise.all([...children].map((child) => ask(child, orderFor)));

  function offsetOf(target: Window | Worker): ChildContexts['offset'] {
    const frames = isWorker ? [] : [...document.querySelectorAll('iframe')];
    const box = frames.find((frame) => frame.contentWindow === target)?.getBoundingClientRect();
    return { x: contexts.offset.x + (box?.x ?? 0), y: contexts.offset.y + (box?.y ?? 0) };
  }

  listen<MessageEvent>(globalThis, 'message', (event) => receive(event, event.source as Window));
  passOnLineage(clock);
  watchWasmThreads((worker) => wasmThreads.add(worker));
  watchConstructor<Worker>('Worker', (worker) => {
    const [cell, joinedMs] = [sharedTime.lead(), clock.nowMs - startMs];
    madeMs.set(worker, joinedMs);
    if (cell) postToWorker.call(worker, { [MARK]: { type: 'time', cell, joinedMs } satisfies Message });
    const joined = new NativePromise((resolve) => {
      listen<MessageEvent>(
        worker,
        'message',
        (event) => receive(event, event.currentTarget as Worker) && resolve(true),
      );
      listen(worker, 'error', resolve);
    });
    waitFor(joined, START_LIMIT_MS);
  });
  // Game time stands still for a thread's step, as it does for a tick. One that was about to block counts as not woken.
  let awaitsUnwoken = true;
  afterMethod<unknown, number>(Atomics, 'notify', (_, woken) => {
    if (!(woken > 0 || awaitsUnwoken) || ![...children].some(({ isBlocked }) => isBlocked)) return;
    awaitsUnwoken = false;
    const rested = new NativePromise<void>((resolve) => onRest.push(resolve));
    waitFor(
      rested.then(() => {
        awaitsUnwoken = true;
      }),
      BLOCKED_LIMIT_MS,
    );
  });
  patchMethod(
    globalThis.Worker?.prototype,
    'terminate',
    (native) =>
      function () {
        leave(this);
        return native.call(this);
      },
  );

  const contexts: ChildContexts = {
    isChild: isWorker || !!parentWindow,
    offset: { x: 0, y: 0 },
    hasChildren: () => children.size > 0,
    tick(timeMs, frame) {
      sharedTime.sync();
      return askAll(({ joinedMs }) => ({ type: 'tick', timeMs: Math.round((timeMs - joinedMs) * 10) / 10, frame }));
    },
    call: async (name, args) =>
      (await askAll((_, target) => ({ type: 'call', name, args, offset: offsetOf(target) }))).flatMap(
        (all) => all ?? [],
      ),
  };
  if (contexts.isChild) postToParent({ type: 'hello' });
  if (parentWindow) listen(window, 'pagehide', () => postToParent({ type: 'bye' }));
  if (isWorker) {
    watchBlocking(() => postToParent({ type: 'blocked' }));
    patchMethod(globalThis, 'close', (native) => () => {
      postToParent({ type: 'bye' });
      native();
    });
  }
  return contexts;
}
