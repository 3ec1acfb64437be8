type Cleanup = (() => void) | undefined;

interface Effect {
  tag: number;
  create(): Cleanup;
  /** React 19 keeps the clean-up here; React 18 keeps it on the effect. */
  inst?: { destroy: Cleanup };
  destroy: Cleanup;
  next: Effect;
}

interface Fiber {
  tag: number;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  memoizedState: unknown;
  stateNode: { componentDidMount?(): void; componentWillUnmount?(): void } | null;
  updateQueue: { lastEffect?: Effect | null } | null;
}

const CLASS_COMPONENT = 1;
const OFFSCREEN = 22;
const LAYOUT_EFFECT = 4;
const PASSIVE_EFFECT = 8;

/** The fibers that a commit mounted, children first. */
function* mounted(fiber: Fiber): Iterable<Fiber> {
  const isHidden = fiber.tag === OFFSCREEN && fiber.memoizedState !== null;
  if (isHidden) return;
  if (fiber.child !== fiber.alternate?.child) {
    for (let child = fiber.child; child; child = child.sibling) yield* mounted(child);
  }
  if (!fiber.alternate) yield fiber;
}

function* effectsOf(fiber: Fiber, tag: number): Iterable<Effect> {
  const last = fiber.updateQueue?.lastEffect;
  for (let effect = last?.next; effect; effect = effect === last ? undefined : effect.next) {
    if (effect.tag & tag) yield effect;
  }
}

function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    reportError(error);
  }
}

/** What Strict Mode does in a development build: every clean-up, then every effect again. */
function mountAgain(fibers: Fiber[]): void {
  const classes = fibers.filter(({ tag }) => tag === CLASS_COMPONENT).map(({ stateNode }) => stateNode);
  const effects = [LAYOUT_EFFECT, PASSIVE_EFFECT].flatMap((tag) => fibers.flatMap((one) => [...effectsOf(one, tag)]));
  for (const instance of classes) attempt(() => instance?.componentWillUnmount?.());
  for (const effect of effects) {
    const slot = effect.inst ?? effect;
    const { destroy } = slot;
    slot.destroy = undefined;
    attempt(() => destroy?.());
  }
  for (const instance of classes) attempt(() => instance?.componentDidMount?.());
  for (const effect of effects) {
    const { create } = effect;
    attempt(() => Object.assign(effect.inst ?? effect, { destroy: create() }));
  }
}

/** Brings Strict Mode to production builds, which still report their commits to the React DevTools' hook. */
export function installStrictMode(): { on: boolean; seen: boolean } {
  const state = { on: false, seen: false };
  let fresh: Fiber[] = [];
  const hook = {
    renderers: new Map(),
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberUnmount() {},
    onCommitFiberRoot(_renderer: number, root: { current: Fiber }) {
      state.seen = true;
      fresh = state.on ? [...mounted(root.current)] : [];
    },
    onPostCommitFiberRoot() {
      mountAgain(fresh.splice(0));
    },
  };
  Object.defineProperty(globalThis, '__REACT_DEVTOOLS_GLOBAL_HOOK__', {
    value: hook,
    writable: true,
    configurable: true,
  });
  return state;
}
