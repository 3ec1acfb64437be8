import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PointWriter, unpackTrack } from '../../../src/model/packed-track.ts';

const whole = (limit) => fc.integer({ min: -limit, max: limit });
const point = fc.tuple(fc.nat(1e8), whole(5e8), whole(5e8), whole(1e7));

test('any points come out of the page as they went in, in text that JSON leaves alone', () => {
  fc.assert(
    fc.property(fc.array(point), (points) => {
      const writer = new PointWriter();
      for (const [time, x, y, angle] of points) writer.add(time, x / 100, y / 100, angle / 1000);
      const text = String.fromCharCode(...writer.codes);
      expect(JSON.stringify(text)).toBe(`"${text}"`);
      expect(unpackTrack({ points: text })).toEqual({
        timesMs: points.map(([time]) => time / 10),
        xs: points.map(([, x]) => x / 100),
        ys: points.map(([, , y]) => y / 100),
        angles: points.map(([, , , angle]) => angle / 1000),
      });
    }),
    { seed: 1 },
  );
});
