interface Waiter {
  priority: number;
  width: number;
  start(): void;
}

/** Lets a few jobs run side by side, the lowest priority number first. */
export class Semaphore {
  readonly #count: number;
  readonly #waiting: Waiter[] = [];
  #free: number;

  constructor(count: number) {
    this.#count = this.#free = count;
  }

  /** A job that is `alone` takes every lane. */
  async run<T>(priority: number, alone: boolean, job: () => Promise<T>): Promise<T> {
    const width = alone ? this.#count : 1;
    await new Promise<void>((start) => {
      this.#waiting.push({ priority, width, start });
      this.#admit();
    });
    try {
      return await job();
    } finally {
      this.#free += width;
      this.#admit();
    }
  }

  /** Waits a turn, so that what follows from a finished job can ask first. */
  #admit(): void {
    setImmediate(() => {
      this.#waiting.sort((a, b) => a.priority - b.priority);
      while (this.#waiting[0] && this.#waiting[0].width <= this.#free) {
        const waiter = this.#waiting.shift() as Waiter;
        this.#free -= waiter.width;
        waiter.start();
      }
    });
  }
}
