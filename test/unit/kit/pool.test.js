import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Pool } from '../../../src/kit/index.ts';

const SEEDED = { seed: 256, numRuns: 300 };
const createPool = (capacity, create = () => ({ x: 0 })) =>
  new Pool(create, (item) => Object.assign(item, { x: 0 }), capacity);

function inUse(pool) {
  const items = [];
  pool.forEach((item) => {
    items.push(item);
  });
  return items;
}

test('any acquires and releases hand out clean objects, each to one owner, and make no more than the peak needs', () => {
  const property = fc.property(
    fc.nat(8),
    fc.array(fc.option(fc.nat(), { freq: 2 }), { size: 'large' }),
    (capacity, moves) => {
      const create = vi.fn(() => ({ x: 0 }));
      const pool = createPool(capacity, create);
      const owned = [];
      let peak = capacity;
      for (const move of moves) {
        if (move !== null && owned.length > 0) pool.release(owned.splice(move % owned.length, 1)[0]);
        else {
          const item = pool.acquire();
          expect(item.x).toBe(0);
          item.x = 1;
          peak = Math.max(peak, owned.push(item));
        }
      }
      expect(pool.size).toBe(owned.length);
      expect(inUse(pool).filter((item) => owned.includes(item))).toHaveLength(owned.length);
      expect(create).toHaveBeenCalledTimes(peak);
    },
  );
  fc.assert(property, SEEDED);
});

test('a pass visits every survivor once, whatever it releases', () => {
  const property = fc.property(fc.array(fc.nat(19), { minLength: 20, maxLength: 20 }), (victims) => {
    const pool = createPool(4);
    const items = victims.map(() => pool.acquire());
    const alive = new Set(items);
    pool.forEach((item) => {
      expect(alive.has(item)).toBe(true);
      item.x++;
      const victim = items[victims[items.indexOf(item)]];
      if (alive.delete(victim)) pool.release(victim);
    });
    return [...alive].every(({ x }) => x === 1);
  });
  fc.assert(property, SEEDED);
});

test("a second release and a stranger's object are caught", () => {
  const pool = createPool(2);
  const item = pool.acquire();
  pool.release(item);
  expect(() => pool.release(item)).toThrow('already released');
  expect(() => pool.release({ x: 0 })).toThrow('not from this pool');
  expect(pool.acquire()).not.toBe(pool.acquire());
});

test('after clear, objects come in their first order', () => {
  const pool = createPool(2);
  const first = [pool.acquire(), pool.acquire(), pool.acquire()];
  pool.release(first[1]);
  pool.clear();
  expect(first.map(() => first.indexOf(pool.acquire()))).toEqual([0, 1, 2]);
});
