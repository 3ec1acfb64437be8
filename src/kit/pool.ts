/** Objects that are made once and reused, so that play makes no garbage. It grows when it runs out. */
export class Pool<T extends object> {
  private readonly items: T[] = [];
  private readonly inUse: boolean[] = [];
  private readonly slots = new Map<T, number>();
  /** A stack of slots. Its height is kept apart, since an array that shrinks and grows reallocates. */
  private readonly free: number[] = [];
  private freeCount = 0;
  private readonly create: () => T;
  private readonly reset: (item: T) => void;

  /** `reset` must leave an object as `create` made it. */
  constructor(create: () => T, reset: (item: T) => void, capacity = 256) {
    this.create = create;
    this.reset = reset;
    for (let count = 0; count < capacity; count++) this.grow();
    this.clear();
  }

  /** How many objects are in use. */
  get size(): number {
    return this.items.length - this.freeCount;
  }

  acquire(): T {
    const slot = this.freeCount > 0 ? (this.free[--this.freeCount] as number) : this.grow();
    this.inUse[slot] = true;
    return this.items[slot] as T;
  }

  /** Throws on a second release, which would hand one object to two owners. */
  release(item: T): void {
    const slot = this.slots.get(item);
    if (slot === undefined) throw new Error('This object is not from this pool');
    if (!this.inUse[slot]) throw new Error('This object was already released');
    this.reset(item);
    this.inUse[slot] = false;
    this.free[this.freeCount++] = slot;
  }

  /** Visits each object in use once. `visit` may release any object; one that it acquires may be visited too. */
  forEach(visit: (item: T) => void): void {
    const { length } = this.items;
    for (let slot = 0; slot < length; slot++) if (this.inUse[slot]) visit(this.items[slot] as T);
  }

  /** Releases everything. Objects are then handed out in their first order, so that a replay goes the same way. */
  clear(): void {
    this.forEach((item) => {
      this.release(item);
    });
    this.freeCount = 0;
    for (let slot = this.items.length - 1; slot >= 0; slot--) this.free[this.freeCount++] = slot;
  }

  private grow(): number {
    const item = this.create();
    const slot = this.items.push(item) - 1;
    this.slots.set(item, slot);
    this.inUse.push(false);
    return slot;
  }
}
