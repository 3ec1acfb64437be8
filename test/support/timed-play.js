import { sampleOf } from '../../src/analysis/timing/sample.ts';
import { mulberry32 } from '../../src/model/random.ts';
import { WINDOW } from '../../src/model/recordings/timed-play.ts';

const WINDOW_MS = WINDOW.cells * WINDOW.cellMs;

/** What an entity adds to its x in a frame, at 200 px a second. */
export const byTime = (dt) => 200 * dt;
export const byFrame = () => 200 / 60;

/**
 * Made-up pairs of windows. Each entity is `{ look, step }`, with other fields of a track if it needs them; `step` is
 * given the frame's seconds, the rate and a source of chance. With `gauge`, that kind of gauge changes in place of x.
 */
export function pairsOf(entities, { ratesHz = [60, 120, 144], count = 30, seed = 1 } = {}) {
  const random = mulberry32(seed);
  const [referenceHz, ...others] = ratesHz;
  const places = entities.map(() => 0);
  const windows = Array.from({ length: count }, (_, order) => {
    const pair = { referenceHz, rateHz: others[order % others.length], isFirst: random() < 0.5 };
    const parts = pair.isFirst ? [pair.rateHz, referenceHz] : [referenceHz, pair.rateHz];
    const timesMs = [0];
    const series = places.map((x) => [x]);
    while (timesMs.at(-1) < 2 * WINDOW_MS) {
      const rateHz = parts[timesMs.at(-1) < WINDOW_MS ? 0 : 1];
      timesMs.push(timesMs.at(-1) + 1000 / rateHz);
      for (const [at, { step }] of entities.entries()) {
        places[at] += step(1 / rateHz, rateHz, random);
        series[at].push(places[at]);
      }
    }
    const zeros = timesMs.map(() => 0);
    const drawn = { witness: 'canvas', width: 30, height: 30, followers: 0, spreadPx: 0, ys: zeros, angles: zeros };
    const seen = { firstSeenMs: -5000, restedMs: 0, lastSeenMs: 2 * WINDOW_MS, timesMs };
    const all = entities.map((entity, id) => ({ ...drawn, ...seen, id, layer: id, xs: series[id], ...entity }));
    const motion = {
      tracks: all.filter(({ gauge }) => !gauge),
      gauges: all.flatMap(({ gauge, look, xs }) => (gauge ? { kind: gauge, look, id: '0', timesMs, values: xs } : [])),
      populations: [],
      sounds: [],
    };
    return { ...pair, sample: sampleOf(motion, WINDOW.cellMs, 2 * WINDOW.cells), heading: { x: 1, y: 0 } };
  });
  return { windows, actions: [], playedMs: count * 2 * WINDOW_MS };
}

/** A whole recording of such entities. A fresh load shows `again`. */
export const timedPlayOf = (entities, { again = entities, ...options } = {}) => ({
  ratesHz: options.ratesHz ?? [60, 120, 144],
  frameRuns: [],
  pairs: pairsOf(entities, options),
  repeat: again && pairsOf(again, { ...options, count: 12, seed: 2 }),
  actions: { made: [], left: [] },
  identities: [],
  stampFaults: [],
});
