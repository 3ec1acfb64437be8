import { expect, test } from 'vitest';
import { refreshRate } from '../../../src/audits/refresh-rate.ts';
import { ACTION, WINDOW } from '../../../src/model/recordings/timed-play.ts';
import { judgementOf, PLAYING } from '../../support/judged.js';
import { byFrame, byTime, pairsOf, timedPlayOf } from '../../support/timed-play.js';

const gameplay = { ...PLAYING, controls: [{ kind: 'hold', look: 'player', otherLooks: [] }] };
const PLAYER = { look: 'player', step: byTime };

const judge = (entities, options) => judgementOf(refreshRate, { gameplay, timedPlay: timedPlayOf(entities, options) });
const findings = ({ faults }) => faults.map(({ level, kind, entity }) => `${level} ${kind} ${entity}`);
const faster = (ratio) => (dt, rateHz) => byTime(dt) * (rateHz > 60 ? ratio : 1);

test('a game that keeps time passes, and says what was compared', () => {
  expect(judge([PLAYER])).toMatchObject({
    verdict: 'pass',
    metrics: { speed: { 60: 1, 120: 1, 144: 1 } },
    coverage: { playedMs: 28_200, signals: 1 },
  });
});

test('a game that goes by frames is one finding, with its speed at each rate', () => {
  const judgement = judge(['rock', 'player'].map((look) => ({ look, step: byFrame })));
  expect(judgement).toMatchObject({ verdict: 'fail', metrics: { speed: { 120: 2, 144: 2.4 } } });
  expect(findings(judgement)).toEqual(['fail per-frame player']);
  expect(judgement.faults[0].message).toMatch(/^The game advances/);
});

test('one entity that goes by frames is named, and the game is not', () => {
  const { summary, faults } = judge([PLAYER, { look: 'rival', step: byFrame }]);
  expect(summary).toBe('rival plays at 2.00× at 120 Hz, 2.40× at 144 Hz, against 60 Hz.');
  expect(faults).toMatchObject([{ level: 'fail', entity: 'rival' }]);
});

test('a bomb is no decoration, though the many wings that share its look stay on the spot', () => {
  const timedPlay = timedPlayOf([PLAYER, { look: 'red', step: byFrame }]);
  for (const [order, { sample }] of [...timedPlay.pairs.windows, ...timedPlay.repeat.windows].entries()) {
    const bomb = sample.entities.find(({ look }) => look === 'red');
    bomb.id = 100 + order;
    sample.entities.push({ ...bomb, id: 2, xs: bomb.xs.map((_, cell) => 5 * (cell % 2)) });
  }
  expect(findings(judgementOf(refreshRate, { gameplay, timedPlay }))).toEqual(['fail per-frame red']);
});

test('a clock that goes by frames is named, and the game is not, though nothing else was timed', () => {
  const { faults } = judge([{ look: 'text "Lap #"', gauge: 'number', step: byFrame }]);
  expect(faults).toMatchObject([{ level: 'fail', message: expect.stringMatching(/^The number in text "Lap #"/) }]);
});

test.each([
  [1, 'fail per-frame large'],
  [-1, 'warn decoration large'],
])('something large behind the player that goes %i times the held direction is a %s', (way, finding) => {
  const timedPlay = timedPlayOf([{ look: 'large', width: 600, step: () => way * byFrame() }, PLAYER]);
  for (const pair of timedPlay.pairs.windows.slice(15)) {
    pair.heading.x = -1;
    for (const entity of pair.sample.entities) entity.xs = entity.xs.map((x) => -x);
  }
  expect(findings(judgementOf(refreshRate, { gameplay, timedPlay }))).toEqual([finding]);
});

test.each([
  ['run.png 32x32', 'fail'],
  ['cloud.png 90x40', 'inconclusive'],
])('a sprite that differs, where the second load shows only %s to, ends in %s', (look, verdict) => {
  const again = [PLAYER, { look, step: byFrame }];
  expect(judge([PLAYER, { look: 'idle.png 32x32', step: byFrame }], { again }).verdict).toBe(verdict);
});

test('a rival with the look of the player is told from the player', () => {
  const { faults } = judge([PLAYER, { look: 'player', step: byFrame }].map((each, at) => ({ ...each, id: at })));
  expect(faults).toMatchObject([{ level: 'fail', kind: 'per-frame' }]);
  expect(faults[0].message).not.toMatch(/^The game/);
});

test.each([
  [1.03, 'pass'],
  [1.08, 'warn'],
  [1.13, 'fail'],
  [0.8, 'fail'],
])('a speed of %f ends in %s', (ratio, verdict) => {
  expect(judge([{ look: 'player', step: faster(ratio) }]).verdict).toBe(verdict);
});

test('an enemy that fails is not told by a player who only warns', () => {
  const entities = [
    { look: 'player', step: faster(1.08) },
    { look: 'enemy', step: faster(1.13) },
  ];
  expect(judge(entities).faults[0]).toMatchObject({ level: 'fail', entity: 'enemy' });
});

test('a fault at one rate alone fails', () => {
  const step = (dt) => byTime(Math.max(dt, 1 / 120));
  expect(judge([{ look: 'player', step }], { count: 40 })).toMatchObject({
    verdict: 'fail',
    metrics: { speed: { 120: 1, 144: 1.2 } },
  });
});

test('speeds that wander by chance never fail', () => {
  const verdicts = Array.from({ length: 12 }, (_, seed) => {
    const wanderers = Array.from({ length: 12 }, (_, at) => {
      let pace = 1;
      const step = (dt, _rateHz, random) => {
        if (random() < 3 * dt) pace = 0.3 + 3 * random();
        return pace * byTime(dt);
      };
      return { look: `fly ${at}`, step };
    });
    return judge([PLAYER, ...wanderers], { seed: seed + 3 }).verdict;
  });
  expect(new Set(verdicts)).toEqual(new Set(['pass']));
});

test('what a fresh load clears is no finding, and what it could not see leaves a doubt', () => {
  const entities = [PLAYER, { look: 'rival', step: byFrame }];
  expect(judge(entities, { count: 8, again: [PLAYER, { look: 'rival', step: byTime }] }).faults).toEqual([]);
  expect(judge(entities, { again: [PLAYER] })).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringContaining('a second load'),
  });
});

test.each([
  ['a see-through enemy', { faint: true, look: 'cloud' }, 'fail'],
  ['a speck among many', { width: 3, height: 3, followers: 20 }, 'warn'],
  ['a picture behind the player', { width: 900, layer: -1 }, 'warn'],
  ['a score', { gauge: 'number', look: 'text "Score #"' }, 'fail'],
  ['a bar', { gauge: 'length' }, 'fail'],
  ['a sprite’s animation', { gauge: 'frame' }, 'warn'],
  ['a frame counter', { gauge: 'number', look: 'text "Frame #"' }, 'pass'],
])('%s that goes by frames ends in %s', (_, fields, verdict) => {
  expect(judge([PLAYER, { look: 'other', step: byFrame, ...fields }]).verdict).toBe(verdict);
});

test('decoration that keeps time is no pass for the game', () => {
  expect(judge([{ look: 'glow', gauge: 'opacity', step: byTime }]).verdict).toBe('inconclusive');
});

test('too little play is no pass', () => {
  expect(judge([PLAYER], { count: 10 })).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringContaining('9 s of play'),
  });
});

test.each([
  ['an entity', { look: 'rock' }],
  ['a distance that it shows', { look: 'text "# m"', gauge: 'number' }],
])('a game that averages its frame times passes by %s, though it speeds up and no two pairs agree', (_, shown) => {
  const averaging = () => {
    const times = [];
    return (dt) => {
      times.splice(0, times.push(dt) - 100);
      return byTime(times.reduce((a, b) => a + b) / times.length);
    };
  };
  const steady = (step, rateHz) =>
    pairsOf([{ ...shown, step }], { ratesHz: [rateHz, rateHz], count: 3 }).windows.map(({ sample }) => sample);
  const verdictWith = (step) => {
    const booted = { rateHz: 144, opening: steady(step, 144), later: steady((dt) => 1.15 * step(dt), 60) };
    const timedPlay = { ...timedPlayOf([{ ...shown, step: averaging() }]), booted };
    return judgementOf(refreshRate, { gameplay, timedPlay }).verdict;
  };
  expect([verdictWith(byTime), verdictWith(byFrame)]).toEqual(['pass', 'fail']);
});

test.each([
  ['measures the display once', byTime, 'warn rate-sampled-once player'],
  ['goes by frames, and was slower in its first wave', (dt) => byTime(dt) / 2.4, 'fail per-frame player'],
])('a game that opens at 144 Hz with its usual speed, since it %s', (_, usualStep, finding) => {
  const steady = (step, rateHz) =>
    pairsOf([{ look: 'player', step }], { ratesHz: [rateHz, rateHz], count: 3 }).windows.map(({ sample }) => sample);
  const later = steady((dt) => byTime(dt) / 2.4, 60);
  const booted = { rateHz: 144, opening: steady(byTime, 144), later, usual: steady(usualStep, 60) };
  const timedPlay = { ...timedPlayOf([{ look: 'player', step: byFrame }]), booted };
  expect(findings(judgementOf(refreshRate, { gameplay, timedPlay }))).toEqual([finding]);
});

test('a cursor that gets to the pointer is no pass for motion that could not be timed', () => {
  const cells = ACTION.restCells + ACTION.watchedCells;
  const xs = Array.from({ length: cells + 1 }, (_, line) => (line > ACTION.restCells + 1 ? 200 : 0));
  const cursor = { id: 9, look: 'player', width: 30, height: 30, followers: 0, from: 0, xs, ys: [], angles: [] };
  const sample = { cells, entities: [cursor], gauges: [], events: [] };
  const verdictWith = (entities) => {
    const timedPlay = timedPlayOf(entities, { count: 24 });
    const pair = { referenceHz: 60, rateHz: 144, isFirst: true, action: 'move the pointer', samples: [sample, sample] };
    timedPlay.pairs.actions.push(pair);
    return judgementOf(refreshRate, { gameplay, timedPlay }).verdict;
  };
  let [frames, pace] = [0, 1];
  const erratic = (dt, _, random) => {
    frames += 60 * dt;
    if (frames > 28) [frames, pace] = [0, 30 ** random()];
    return pace * byTime(dt);
  };
  expect([verdictWith([]), verdictWith([{ look: 'fruit', step: erratic }])]).toEqual(['pass', 'inconclusive']);
});

test('a statement that goes by frames only warns if the gameplay was seen to keep time more than once', () => {
  const statement = { flaw: 'step', source: { file: 'game.js', line: 3, column: 1, frame: [] }, before: 'x += 2' };
  const frameSteps = [{ look: 'player', byMs: 900, rateHz: 144, statement }];
  const timedPlay = { ...timedPlayOf([PLAYER]), frameSteps };
  expect(judgementOf(refreshRate, { gameplay, timedPlay }).verdict).toBe('warn');

  const [{ sample }] = timedPlay.pairs.windows;
  const [entity] = sample.entities;
  const xs = Array.from({ length: ACTION.restCells + ACTION.watchedCells + 1 }, (_, cell) =>
    Math.min(100, 10 * Math.max(0, cell - ACTION.restCells)),
  );
  const dash = { ...sample, entities: [{ ...entity, from: 0, xs }] };
  const actions = [{ action: 'key Space', referenceHz: 60, rateHz: 144, isFirst: true, samples: [dash, dash] }];
  const once = { ...timedPlay, pairs: { windows: [], actions, playedMs: 30_000 } };
  expect(judgementOf(refreshRate, { gameplay, timedPlay: { ...once, frameSteps: [] } }).verdict).toBe('pass');
  expect(judgementOf(refreshRate, { gameplay, timedPlay: once }).verdict).toBe('inconclusive');
});

test("hops among the specks of a trail in the player's colour only warn, and a crowd of larger ones fails", () => {
  const hopping = (sizePx) => ({
    look: 'player',
    width: sizePx,
    height: sizePx,
    followers: 9,
    step: (_dt, _rateHz, random) => (random() < 0.03 ? 40 : 0),
  });
  function verdictOf(sizePx) {
    const entities = [{ look: 'rock', step: byTime }, hopping(sizePx)];
    const timedPlay = { ...timedPlayOf(entities, { count: 120 }), repeat: pairsOf(entities, { count: 90, seed: 2 }) };
    return judgementOf(refreshRate, { gameplay, timedPlay }).verdict;
  }
  expect([verdictOf(2), verdictOf(30)]).toEqual(['warn', 'fail']);
});

test.each([
  [false, 'Gameplay was not reached. Pass the steps'],
  [true, 'Gameplay was not reached in its share of the time limit. Raise --timeout'],
])('more time is advised only where the search for play ran out of it (%s)', (ranOutOfTime, words) => {
  const unreached = { ...PLAYING, state: 'not-reached', ranOutOfTime };
  expect(judgementOf(refreshRate, { gameplay: unreached, timedPlay: timedPlayOf([]) })).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringContaining(words),
  });
});

test.each([
  ['only on a fast display, as a frame rate meter of three digits does', [], 'pass'],
  ['more often on a fast display', [6], 'fail'],
])('something that appears %s ends in %s', (_, usualCells, verdict) => {
  const timedPlay = timedPlayOf([PLAYER, { look: 'mesh of 42 vertices', step: byTime }]);
  for (const { sample, isFirst } of [...timedPlay.pairs.windows, ...timedPlay.repeat.windows]) {
    const [first, second] = isFirst ? [[5, 7], usualCells] : [usualCells, [5, 7]];
    const cells = [...first, ...second.map((cell) => cell + WINDOW.cells)];
    sample.events.push({ kind: 'spawn', look: 'mesh of 42 vertices', cells });
  }
  expect(judgementOf(refreshRate, { gameplay, timedPlay }).verdict).toBe(verdict);
});

test('a speed is not taken from a witness that goes the other way at one rate', () => {
  const jolted = (dt, rateHz) => (rateHz === 120 ? 0.2 * byTime(dt) : byFrame());
  const rough = (_dt, _rateHz, random) => byFrame() * (0.9 + 0.2 * random());
  const entities = [
    { look: 'player', step: rough },
    { look: 'rock', step: rough },
    { look: 'crate', step: jolted },
  ];
  expect(judge(entities).metrics.speed[120]).toBeCloseTo(2, 1);
});

test('a lone witness that seems off, though not beyond doubt, gives no pass', () => {
  const limited = (dt, rateHz) => byTime(dt) * { 60: 1, 90: 0.8, 144: 1.2, 165: 1.37 }[rateHz];
  const options = { ratesHz: [60, 90, 144, 165], count: 21, again: null };
  const timedPlay = timedPlayOf([{ look: 'player', step: limited }], options);
  timedPlay.pairs.playedMs = 30_000;
  expect(judgementOf(refreshRate, { gameplay, timedPlay })).toMatchObject({
    verdict: 'inconclusive',
    summary: expect.stringContaining('Nothing in the gameplay could be timed'),
  });
});
