import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeOf, describeKey } from '../../../src/model/keys.ts';
import { formatSteps, parseDuration, parseSteps } from '../../../src/model/step-text.ts';

const SEEDED = { seed: 1, numRuns: 500 };

const keys = fc.array(fc.constantFrom('Space', 'ArrowUp', 'KeyN', 'Digit1', 'Semicolon', 'F5'), { minLength: 1 });
const fraction = fc.nat(10_000).map((n) => n / 10_000);
const point = fc.record({ x: fraction, y: fraction });
const durationMs = fc.nat(10_000_000).map((n) => n / 10);
const selector = fc.constantFrom('#play', 'ul > li:nth-child(2)', '[title="a;b"]', 'a, button');
const place = fc.oneof(point, selector);
const pixels = fc.record({ x: fc.integer(), y: fc.integer() });
const step = fc.oneof(
  fc.record({ kind: fc.constant('key'), keys }),
  fc.record({ kind: fc.constant('hold'), keys, durationMs }),
  fc.record({ kind: fc.constant('click'), at: place }),
  fc.record({ kind: fc.constant('move'), at: point }),
  fc.record({ kind: fc.constant('type'), text: fc.oneof(fc.string(), fc.string({ unit: 'binary' })) }),
  fc.record({ kind: fc.constant('wait'), durationMs }),
  fc.record({ kind: fc.constant('right-click'), at: place }),
  fc.record({ kind: fc.constant('tap'), at: place, durationMs }),
  fc.record({ kind: fc.constantFrom('drag', 'swipe'), at: place, to: place, durationMs }),
  fc.record({ kind: fc.constant('wheel'), by: pixels }),
  fc.record({ kind: fc.constant('look'), by: pixels, durationMs }),
  fc.record({
    kind: fc.constant('pad'),
    buttons: fc.subarray(['A', 'Start', 'StickUp'], { minLength: 1 }),
    durationMs,
  }),
  fc.record({ kind: fc.constant('select'), at: selector, option: fc.string() }),
  fc.record({ kind: fc.constant('scroll'), to: fc.oneof(fc.nat(), selector) }),
);

test('any steps come back from their text', () => {
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      expect(parseSteps(formatSteps(steps))).toEqual(steps);
    }),
    SEEDED,
  );
});

test('any text gives steps or a usage error', () => {
  const word = fc.oneof(
    fc.constantFrom('key ', 'hold ', 'click ', 'type ', 'wait ', ';', '+', '"', '0.5,', '3 '),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      try {
        parseSteps(words.join(''));
      } catch (error) {
        expect(error).toMatchObject({ code: 'usage', message: expect.stringMatching(/^Cannot read the step/) });
      }
    }),
    SEEDED,
  );
});

test('steps are read as people write them', () => {
  const steps = parseSteps(' Key n;key 1;; hold up + LEFT 0.3 s\nclick 0.5, .62; hold 1 300; key +; type Ann Lee;');
  expect(formatSteps(steps)).toBe(
    'key KeyN; key Digit1; hold ArrowUp+ArrowLeft 300; click 0.5,0.62; hold Digit1 300; key Equal; type Ann Lee',
  );
  expect(
    formatSteps(parseSteps('drag 0.1 0.2 to 0.3 0.4; tap #a .b 1s; click .5 .5 600; pad a + start; select #l Hard')),
  ).toBe('drag 0.1,0.2 to 0.3,0.4; tap #a .b 1000; click 0.5,0.5 600; pad A+Start; select #l "Hard"');
  expect(parseSteps('')).toEqual([]);
  expect(['1500', '1.1s', '2m', '80 ms'].map(parseDuration)).toEqual([1500, 1100, 120_000, 80]);
});

test.each([
  ['jump', /starts with one of/],
  ['key', /Something must follow/],
  ['key Spcae', /"Spcae" is not a key/],
  ['hold ArrowUp', /then a time/],
  ['click 640,360', /fractions/],
  ['click 0.5', /two fractions/],
  ['wait soon', /not a time/],
  ['drag 0.1,0.2', /two places/],
  ['pad Triangle', /not on a gamepad/],
  ['select #level', /then an option/],
])('"%s" is refused with its cause', (text, message) => {
  expect(() => parseSteps(text)).toThrow(message);
});

test('keys have the key codes that old games read', () => {
  const codes = ['Space', 'ArrowLeft', codeOf('W'), codeOf('!'), 'Numpad4', 'NumpadAdd', 'ShiftLeft'];
  expect(codes.map((code) => describeKey(code).keyCode)).toEqual([32, 37, 87, 49, 100, 107, 16]);
});
