import { isWorker, listen, NativePromise, within } from './natives.ts';
import { patchMethod, watchConstructor } from './patch.ts';
import type { Realm } from './realm.ts';

/** Marks the runtime's own messages. They share the game's channel, so that they keep their order with its own. */
const MARK = '__loopAudit';
/** A child that takes longer is blocked, as a thread in `Atomics.wait` is, and is left out until it answers. */
const ANSWER_LIMIT_MS = 5000;

export type Order =
  | { type: 'tick'; timeMs: number; frame: boolean }
  | { type: 'call'; name: string; args: unknown[]; offset: { x: number; y: number } };
type Message = Order | { type: 'hello' } | { type: 'bye' } | { type: 'answer'; value: unknown };

interface Child {
  target: WeakRef<Window | Worker>;
  /** The parent's time when the child's began. */
  joinedMs: number;
  /** Set while an order is unanswered. */
  answer?: (value: unknown) => void;
}

export interface Family {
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
export function installFamily({ clock, waitFor }: Realm, obey: (order: Order) => Promise<unknown>): Family {
  const startMs = clock.nowMs;
  const parentWindow = isWorker || parent === window ? undefined : parent;
  const children = new Set<Child>();
  const childOf = new WeakMap<object, Child>();

  const tellParent = (message: Message): void =>
    parentWindow ? parentWindow.postMessage({ [MARK]: message }, '*') : postFromWorker({ [MARK]: message });

  function leave(sender: object): void {
    const child = childOf.get(sender);
    child?.answer?.(undefined);
    if (child) children.delete(child);
  }

  function receive(event: MessageEvent, sender: Window | Worker): Message | undefined {
    const message: Message | undefined = event.data?.[MARK];
    if (!message) return undefined;
    event.stopImmediatePropagation();
    if (message.type === 'tick' || message.type === 'call') {
      if (message.type === 'call') family.offset = message.offset;
      obey(message).then(
        (value) => tellParent({ type: 'answer', value }),
        () => tellParent({ type: 'answer', value: undefined }),
      );
    } else if (message.type === 'answer') childOf.get(sender)?.answer?.(message.value);
    else if (sender) {
      leave(sender);
      if (message.type === 'bye') return message;
      const child = { target: new WeakRef(sender), joinedMs: clock.nowMs - startMs };
      children.add(child);
      childOf.set(sender, child);
    }
    return message;
  }

  function ask(child: Child, orderFor: (child: Child, target: Window | Worker) => Order): Promise<unknown> | undefined {
    const target = child.target.deref();
    if (!target || ('closed' in target && target.closed)) children.delete(child);
    if (!target || !children.has(child) || child.answer) return undefined;
    const answered = new NativePromise((resolve) => {
      child.answer = (value) => {
        child.answer = undefined;
        resolve(value);
      };
    });
    const message = { [MARK]: orderFor(child, target) };
    if ('closed' in target) target.postMessage(message, '*');
    else postToWorker.call(target, message);
    return within(ANSWER_LIMIT_MS, answered);
  }

  const askAll = (orderFor: Parameters<typeof ask>[1]): Promise<unknown[]> =>
    NativePromise.all([...children].map((child) => ask(child, orderFor)));

  function offsetOf(target: Window | Worker): Family['offset'] {
    const frames = isWorker ? [] : [...document.querySelectorAll('iframe')];
    const box = frames.find((frame) => frame.contentWindow === target)?.getBoundingClientRect();
    return { x: family.offset.x + (box?.x ?? 0), y: family.offset.y + (box?.y ?? 0) };
  }

  listen<MessageEvent>(globalThis, 'message', (event) => receive(event, event.source as Window));
  watchConstructor<Worker>('Worker', (worker) => {
    const joined = new NativePromise((resolve) => {
      listen<MessageEvent>(
        worker,
        'message',
        (event) => receive(event, event.currentTarget as Worker) && resolve(true),
      );
      listen(worker, 'error', resolve);
    });
    waitFor(within(ANSWER_LIMIT_MS, joined));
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

  const family: Family = {
    isChild: isWorker || !!parentWindow,
    offset: { x: 0, y: 0 },
    hasChildren: () => children.size > 0,
    tick: (timeMs, frame) =>
      askAll(({ joinedMs }) => ({ type: 'tick', timeMs: Math.round((timeMs - joinedMs) * 10) / 10, frame })),
    call: async (name, args) =>
      (await askAll((_, target) => ({ type: 'call', name, args, offset: offsetOf(target) }))).flatMap(
        (all) => all ?? [],
      ),
  };
  if (family.isChild) tellParent({ type: 'hello' });
  if (parentWindow) listen(window, 'pagehide', () => tellParent({ type: 'bye' }));
  if (isWorker) {
    patchMethod(globalThis, 'close', (native) => () => {
      tellParent({ type: 'bye' });
      native();
    });
  }
  return family;
}
