import { mulberry32 } from '../../model/random.ts';

export interface Task {
  id: number;
  kind: 'frame' | 'timeout' | 'interval' | 'idle' | 'internal';
  callback: (...args: never[]) => unknown;
  args: unknown[];
  delayMs: number;
  dueMs: number;
  /** The HTML specification's timer nesting level. */
  nesting: number;
  /** Where the chain of callbacks that this one continues was registered, as `Error.stack` text. */
  stack: string;
  /** Where the loop that this one continues was first asked for, with the calls that led there. */
  firstStack: string;
  /** How many callbacks of that chain came before. A loop's grows without end. */
  generation: number;
  /** Whatever the resource registry wants to know of the chain's origin: `clock.owner` when the chain began. */
  owner: number;
}

export interface ClockHost {
  /** Lets microtasks run, and in time the browser's own tasks. */
  yield(nowMs: number): Promise<void>;
  report(error: unknown): void;
  stack(): string;
}

/**
 * Reads of the clock in one callback after which it creeps on, so that a busy-wait ends. A loop that reads it for each
 * vertex would be slowed to one pace on every display, so the number doubles until it is enough. For a busy-wait none is.
 */
const FREE_READS = { first: 4000, most: 256_000 };
const CREEP_MS = 0.01;
/** A chain's stack is taken again for its first few links, until it shows the loop and no longer its start-up. */
const STACK_GENERATIONS = 3;
const HIDDEN_WAKE_MS = 1000;

/** Virtual time, with the timers and animation frames that run on it. It knows nothing of the browser. */
export class Clock {
  nowMs = 0;
  /** The callback that is running, or whose microtasks are. */
  current: Task | undefined;
  /** Stamped on each new chain of callbacks. */
  owner = 0;
  /** Timers wake once a second, as in a hidden tab. */
  throttled = false;
  /** Called each time that the game reads the time. */
  onRead: (() => void) | undefined;
  /** Called around each callback; `afterTask` comes once its microtasks are done. */
  readonly beforeTask: ((task: Task) => void)[] = [];
  readonly afterTask: ((task: Task) => void)[] = [];
  /** Called around each display frame's batch, also an empty one. */
  readonly beforeFrame: (() => void)[] = [];
  readonly afterFrame: (() => void)[] = [];

  readonly #host: ClockHost;
  /** By due time, then by age. */
  readonly #queue: Task[] = [];
  readonly #timers = new Map<number, Task>();
  readonly #frames = new Map<number, Task>();
  readonly #lag = mulberry32(1);
  #lastId = 0;
  #lastInternalId = 0;
  #reads = 0;
  #freeReads = FREE_READS.first;
  #busyWaits = false;

  constructor(host: ClockHost) {
    this.#host = host;
  }

  /** The time as the game reads it. */
  read(): number {
    if (++this.#reads > this.#freeReads) this.nowMs += CREEP_MS;
    this.onRead?.();
    return Math.round(this.nowMs * 10) / 10;
  }

  /** Moves on to another thread's time. Its own callbacks keep the times that they are due at. */
  catchUp(leadMs: number): void {
    const toMs = Math.min(leadMs, this.nextTimerMs);
    if (this.current || toMs <= this.nowMs) return;
    this.nowMs = toMs;
    this.#reads = 0;
  }

  /** The game's timers and frame callbacks that have yet to run. */
  pending(): Task[] {
    return [...this.#timers.values(), ...this.#frames.values()].filter((task) => task.kind !== 'internal');
  }

  get hasTasks(): boolean {
    return this.#timers.size + this.#frames.size > 0;
  }

  get nextTimerMs(): number {
    const dueMs = this.#queue[0]?.dueMs ?? Infinity;
    return this.throttled ? Math.ceil(dueMs / HIDDEN_WAKE_MS) * HIDDEN_WAKE_MS : dueMs;
  }

  setTimer(
    kind: Exclude<Task['kind'], 'frame'>,
    callback: Task['callback'],
    delayMs: number,
    args: unknown[] = [],
  ): number {
    const task = this.#create(kind, callback, args, delayMs);
    this.#timers.set(task.id, task);
    this.#enqueue(task, this.nowMs);
    return task.id;
  }

  /** A timer of the runtime's own, such as a sound's end. */
  after(delayMs: number, callback: () => void): number {
    return this.setTimer('internal', callback, delayMs);
  }

  clearTimer(id: number): void {
    const task = this.#timers.get(id);
    if (!task) return;
    this.#timers.delete(id);
    const index = this.#queue.indexOf(task);
    if (index >= 0) this.#queue.splice(index, 1);
  }

  requestFrame(callback: Task['callback']): number {
    const task = this.#create('frame', callback, [], 0);
    this.#frames.set(task.id, task);
    return task.id;
  }

  cancelFrame(id: number): void {
    this.#frames.delete(id);
  }

  /** Runs the timers that are due by `untilMs`, each at its own time. */
  async runTimers(untilMs: number): Promise<void> {
    while (this.nextTimerMs <= untilMs) {
      this.nowMs = Math.max(this.nowMs, this.nextTimerMs);
      const task = this.#queue.shift() as Task;
      if (task.kind !== 'interval') this.#timers.delete(task.id);
      await this.#run(task, task.args);
      if (!this.#timers.has(task.id)) continue;
      task.nesting++;
      task.generation++;
      // An interval keeps its phase and skips the beats that it missed.
      const periodMs = Math.max(task.delayMs, 1);
      this.#enqueue(task, this.nowMs - ((this.nowMs - task.dueMs) % periodMs));
    }
    this.nowMs = Math.max(this.nowMs, untilMs);
    this.#reads = 0;
  }

  /** Runs the frame callbacks that were requested before now, all with one timestamp. */
  async runFrame(stampMs: number): Promise<void> {
    // In a browser the callbacks start a little after the frame's stamp.
    this.nowMs = Math.max(this.nowMs, stampMs + this.#lag() * 0.3);
    for (const hook of this.beforeFrame) hook();
    for (const task of [...this.#frames.values()]) {
      if (this.#frames.delete(task.id)) await this.#run(task, [stampMs]);
    }
    for (const hook of this.afterFrame) hook();
  }

  #create(kind: Task['kind'], callback: Task['callback'], args: unknown[], delayMs: number): Task {
    const parent = this.current;
    const internal = kind === 'internal';
    const generation = parent ? parent.generation + 1 : 0;
    const repeated = parent?.kind === kind && parent.delayMs === delayMs ? parent : undefined;
    const continued = generation > STACK_GENERATIONS && repeated;
    const stack = internal ? '' : continued ? this.#inherit(continued, callback) : this.#stackOf(callback);
    return {
      id: internal ? --this.#lastInternalId : ++this.#lastId,
      kind,
      callback,
      args,
      delayMs,
      dueMs: 0,
      nesting: parent && parent.kind !== 'frame' ? parent.nesting + 1 : 1,
      stack,
      firstStack: repeated?.firstStack ?? stack,
      generation,
      owner: parent ? parent.owner : this.owner,
    };
  }

  readonly #stacks = new WeakMap<object, string>();
  #heirs = 0;

  /** Stacks are slow to take, so a loop's next link reuses one: its callback's, or for a first new closure its parent's. */
  #inherit(parent: Task, callback: Task['callback']): string {
    return this.#stacks.get(callback) ?? (this.#heirs++ === 0 ? parent.stack : this.#stackOf(callback));
  }

  #stackOf(callback: Task['callback']): string {
    const stack = this.#host.stack();
    this.#stacks.set(callback, stack);
    return stack;
  }

  #enqueue(task: Task, fromMs: number): void {
    const clamped = task.nesting > 6 && task.kind !== 'internal';
    task.dueMs = fromMs + Math.max(task.delayMs, clamped ? 4 : 0);
    let index = this.#queue.length;
    while (index > 0 && (this.#queue[index - 1] as Task).dueMs > task.dueMs) index--;
    this.#queue.splice(index, 0, task);
  }

  async #run(task: Task, args: unknown[]): Promise<void> {
    this.current = task;
    this.#reads = 0;
    this.#heirs = 0;
    for (const hook of this.beforeTask) hook(task);
    try {
      Reflect.apply(task.callback, globalThis, args);
    } catch (error) {
      this.#host.report(error);
    }
    await this.#host.yield(this.nowMs);
    this.current = undefined;
    if (this.#reads > this.#freeReads) {
      this.#busyWaits ||= this.#freeReads >= FREE_READS.most;
      this.#freeReads = this.#busyWaits ? FREE_READS.first : 2 * this.#freeReads;
    }
    for (const hook of this.afterTask) hook(task);
  }
}
