import { expect, test } from 'vitest';
import { judge } from '../../../src/run/judge/judge.ts';
import { auditOf, faultOf, PLAYING, traceOf } from '../../support/judged.js';

const outlineOf = (look, x, more) => ({ looks: [look], x, y: 50, width: 30, height: 30, ...more });
const gameplay = {
  ...PLAYING,
  start: [],
  controls: [{ kind: 'hold', keys: ['KeyD'], opposite: [], look: 'run.png', otherLooks: ['fall.png'] }],
  screenshot: 'first',
  outlines: [outlineOf('fall.png', 1), outlineOf('circle', 2, { width: 90, height: 90, hasNotMoved: true })],
};
const timedPlay = {
  identities: [{ look: 'run.png', name: 'hero.x' }],
  stills: [{ image: 'later', outlines: [outlineOf('run.png', 3), outlineOf('cloud.png', 4)] }],
  pairs: { windows: [{ sample: { entities: [{ look: 'circle', width: 10, height: 10 }], gauges: [] } }], actions: [] },
};

function resultOf(entities, recordings = { gameplay, timedPlay }, settings = {}) {
  const audits = Object.entries(entities).map(([id, entity]) =>
    auditOf(id, { verdict: 'fail', faults: [faultOf({ entity })] }),
  );
  return judge(traceOf(settings, { recordings }), undefined, audits);
}
const findingsOf = (...given) => resultOf(...given).audits.flatMap(({ findings }) => findings);

test('an entity has one name in all findings, whichever look each saw', () => {
  const findings = findingsOf({ 'refresh-rate': 'hero.x', stall: 'fall.png', input: 'run.png' });
  expect(findings.map(({ entity, appearance }) => [entity, appearance])).toEqual(Array(3).fill(['hero.x', 'run.png']));
});

test('its name changes neither its id nor what an ignore covers', () => {
  const [alone] = findingsOf({ stall: 'fall.png' }, { gameplay });
  expect(findingsOf({ stall: 'fall.png' })[0].id).toBe(alone.id);
  for (const entity of ['fall.png', 'hero.x']) {
    const ignores = [{ audit: 'stall', entity, reason: 'Known.' }];
    expect(findingsOf({ stall: 'fall.png' }, undefined, { ignores })[0].accepted).toBe('Known.');
  }
});

test('what is not drawn keeps its name', () => {
  expect(findingsOf({ leaks: 'run.png' })[0].entity).toBe('run.png');
});

test('only what is named is outlined, in the best screenshot that has it', () => {
  expect(resultOf({ stall: 'fall.png' }).screenshots).toMatchObject([
    { image: 'later', width: 1280, entities: [{ name: 'hero.x', isPlayer: true, boxes: [{ x: 3 }] }] },
  ]);
  expect(resultOf({ stall: 'fall.png' }, { gameplay }).screenshots).toMatchObject([
    { image: 'first', entities: [{ name: 'run.png', boxes: [{ x: 1 }] }] },
  ]);
});

test('something at rest, of another size than what moved, is not outlined in its place', () => {
  const names = resultOf({ stall: 'circle' }).screenshots.flatMap(({ entities }) => entities.map(({ name }) => name));
  expect(names).toEqual(['hero.x']);
});

test('a screenshot is cut to the canvas, unless something that is named lies outside it', () => {
  const areaWith = (x) => {
    const outlines = [outlineOf('run.png', x), outlineOf('canvas#game', 100, { width: 200, height: 100 })];
    return resultOf({ stall: 'run.png' }, { gameplay: { ...gameplay, outlines } }).screenshots[0].area;
  };
  expect([areaWith(150), areaWith(250)]).toEqual([{ x: 100, y: 50, width: 200, height: 100 }, undefined]);
});
