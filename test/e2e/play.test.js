import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { audit, fixture, kindsOf, latest } from '../support/cli.js';
import { expectWithin, QUICK, rateAudits } from '../support/rates.js';

const page = (name) => fixture(`play/${name}`);
const PNG = /^data:image\/png/;
const savedGameplay = () => JSON.parse(gunzipSync(latest.saved)).recordings.gameplay;

test('behind a splash and menus in Spanish, a jump on Z is found and timed in rounds of 2 s', async () => {
  const { result, audits } = await audit(page('menus.html'), ...QUICK);
  expect(result.play.exercised).toEqual(['hold ArrowRight', 'hold ArrowLeft', 'key KeyZ']);
  expect([audits['refresh-rate'].verdict, kindsOf(audits['refresh-rate'])]).toEqual(['fail', ['trajectory']]);
});

test('its sound twin passes, and is kept in play by restarting', async () => {
  const { audits } = await audit(page('menus.html?fixed'), '--only', 'refresh-rate,memory', '--rates', '60,144');
  expect([audits['refresh-rate'].verdict, audits.memory.verdict]).toEqual(['pass', 'pass']);
  expect(audits.memory.metrics.playedMs / 2000, 'rounds played').toBeGreaterThanOrEqual(4);
});

test.each([
  ['a round that begins at once and cannot be restarted is got into in another load', 'one-life.html'],
  ['a round that begins a moment after a second button is got into', 'catcher.html'],
  ['a ship that keeps up with the pointer is not taken for a cursor', 'cursor-ship.html'],
])('%s', async (_, name) => {
  const of = await rateAudits([
    { name: 'faulty', target: page(name) },
    { name: 'sound', target: page(`${name}?fixed`) },
  ]);
  expect([of.faulty.verdict, of.sound.verdict]).toEqual(['fail', 'pass']);
  expect(of.faulty.findings[0].kind).toBe('per-frame');
  expectWithin(of.faulty.metrics.speed[144], 2.4, 0.05);
});

test('a key that pauses the game is not played with', async () => {
  const { result } = await audit(fixture('rates/space-pauses.html'), '--only', 'errors');
  expect(result.play.exercised).toEqual(['hold ArrowRight', 'hold ArrowLeft', 'key KeyZ']);
});

test('a short route whose button does not come up is dropped for a longer one', async () => {
  const { result } = await audit(page('trap.html'), '--only', 'errors');
  expect([result.verdict, result.play.start]).toEqual(['pass', expect.stringMatching(/hold ArrowRight.*click #again/)]);
});

test.each([
  ['fill', { x: 400, y: 300, width: 80, height: 40 }],
  ['contain', { x: 400, y: 300, width: 40, height: 40 }],
])('an entity is outlined where it shows on a canvas with object-fit: %s', async (fit, box) => {
  await audit(page(`stretched.html?fit=${fit}`), '--only', 'errors');
  expect(savedGameplay().outlines).toContainEqual(expect.objectContaining(box));
});

test('on a board where nothing moves by itself, the fall after a drag is timed', async () => {
  const of = await rateAudits([
    { name: 'faulty', target: page('board.html') },
    { name: 'sound', target: page('board.html?fixed') },
  ]);
  expect([of.faulty.verdict, of.sound.verdict]).toEqual(['fail', 'pass']);
  expect(of.faulty.findings[0].kind).toBe('per-frame');
  expectWithin(of.faulty.metrics.speed[144], 2.4, 0.05);
});

test('places are read from vectors, an array of matrices, a rectangle and a uniform block', async () => {
  const styles = ['vectors', 'array', 'rectangle', 'block'];
  const of = await rateAudits(styles.map((name) => ({ name, target: page(`matrices.html?style=${name}`) })));
  for (const style of styles) expectWithin(of[style].metrics.speed[144], 2.4, 0.05);
});

test.each(['New game', 'Jugar', '▶ Play'])('a menu whose button says "%s" is no turn-based game', async (label) => {
  const { code, audits, result } = await audit(page(`locked.html?label=${encodeURIComponent(label)}`), ...QUICK);
  expect([code, audits['refresh-rate'].verdict]).toEqual([3, 'inconclusive']);
  expect(result.screens[0]).toMatchObject({
    tried: expect.arrayContaining(['click button', 'key Enter']),
    command: expect.stringContaining('locked.html'),
  });
  expect(savedGameplay().screens[0].picture).toMatch(PNG);
});

test('a step that fails is named, with a picture and the steps before it', async () => {
  const { code, audits, result } = await audit(page('board.html'), ...QUICK, '--start', 'wait 100; click #absent');
  expect([code, audits['refresh-rate'].summary]).toEqual([3, expect.stringContaining('Step 2, "click #absent"')]);
  expect(result.screens).toMatchObject([{ start: 'wait 100', tried: ['click #absent'] }]);
  expect(savedGameplay().screenshot).toMatch(PNG);
});

test('the steps of each device reach the page', async () => {
  const steps = [
    'drag 0.1,0.2 to 0.3,0.2',
    'swipe 0.5,0.2 to 0.2,0.2',
    'wheel 120',
    'select select "Very hard"',
    'pad A+StickLeft 200',
    'right-click 0.3,0.2',
    'look 200,0',
    'scroll 40',
  ];
  const { result } = await audit(
    page('devices.html'),
    '--only',
    'weight',
    '--viewport',
    '1000x600',
    '--start',
    steps.join(';'),
  );
  expect(JSON.parse(result.title)).toEqual({
    mouse: 200,
    touch: -300,
    wheel: 120,
    select: 'Very hard',
    pad: -1,
    look: 200,
    scroll: 40,
  });
});
