import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactMessage, redactorFor, redactTarget } from '../../../src/target/hide-secrets.ts';

const RANDOM = '9f86d081884c7d659a2feaa0c55ad015';
const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJl';

test.each([
  ['https://ann:p@ss@a.test/', 'https://a.test/'],
  ['localhost:5173/?level=3&pin=1&spin=1', 'localhost:5173/?level=3&pin=[redacted]&spin=1'],
  ['dist?apiKey=abc&game=snake', 'dist?apiKey=[redacted]&game=snake'],
  ['a.test/?sv=2024&sig=a%2Bb%3D', 'a.test/?sv=2024&sig=[redacted]'],
  ['a.test/?X-Goog-Credential=a%2Fb&Expires=17', 'a.test/?X-Goog-Credential=[redacted]&Expires=17'],
  ['a.test/#/play?level=2&auth=abc', 'a.test/#/play?level=2&auth=[redacted]'],
  ['a.test/game;jsessionid=A1?level=2', 'a.test/game;jsessionid=[redacted]?level=2'],
  [`a.test/token/${RANDOM}/game`, 'a.test/token/[redacted]/game'],
  [`a.test/${JWT}/?game=${JWT}`, 'a.test/[redacted]/?game=[redacted]'],
  ['a.test/?key=open-sesame', 'a.test/?key=[redacted]'],
  ['a.test/?src=g.html%3Flevel%3D3%26token%3Dabc', 'a.test/?src=g.html%3Flevel%3D3%26token%3D[redacted]'],
  ['a.test/?config={"map":"dunes","token":"abcdef"}', 'a.test/?config={"map":"dunes","token":"[redacted]"}'],
  [`a.test/?u=${RANDOM}`, 'a.test/?u=[redacted-'],
  [`a.test/#${RANDOM}`, 'a.test/#[redacted-'],
])('%s is shown as %s', (target, shown) => {
  expect(redactTarget(target).replace(/(?<=redacted-)\w{6}\]/, '')).toBe(shown);
  expect(redactTarget(redactTarget(target))).toBe(redactTarget(target));
});

test.each([
  'a.test/?level=3&game=space-invaders&author=ann&tokens=5&code=maze&secretLevel=1#boss',
  `a.test/${RANDOM}/?gameId=${RANDOM}&seed=${RANDOM}&level_key=${RANDOM}&v=${RANDOM}#/game/${RANDOM}`,
  `a.test/?src=${RANDOM}.json&title=TheLegendOfTheLostCastle`,
  'localhost:5173/@fs/game@2x/?mail=ann@a.test',
  'C:\\games\\rocks@2\\index.html',
])('%s stays as it is', (target) => expect(redactTarget(target)).toBe(target));

test('a secret is known however it is encoded, and when it is cut short', () => {
  const clean = redactorFor(`https://ann:hunter2@a.test/?token=a%2Fb+c%3Ddefg&session=${RANDOM}`);
  const texts = ['a/b c=defg', 'a%2Fb%20c%3Ddefg', 'a%252Fb%2520c%253Ddefg', RANDOM.slice(0, 20), btoa('ann:hunter2')];
  expect(texts.map(clean)).toEqual(texts.map(() => '[redacted]'));
});

test("a game's own tokens leave its URLs, which stay distinct and keep their line numbers", () => {
  const clean = redactorFor('dist');
  expect(clean('at f (http://a.test/g.js?token=abc:12:3)')).toBe('at f (http://a.test/g.js?token=[redacted]:12:3)');
  const files = [RANDOM, `0${RANDOM}`].map((token) => clean(`https://a.test/file?token=${token}`));
  expect(files.join()).not.toContain(RANDOM);
  expect(files[0]).not.toBe(files[1]);
  const code = "fetch('https://a.test/?token=' + token);a&&pass==b;token=next()";
  expect(clean(code)).toBe(code);
});

test("a password that is the game's name renames none of its files", () => {
  expect(redactorFor('https://a.test/asteroids/?pw=asteroids')('asteroids.js?pw=asteroids')).toBe(
    'asteroids.js?pw=[redacted]',
  );
});

test('no text makes it throw', () => {
  const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...'?#&=%@:/;\ud800', 'http://', 'token='));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      redactMessage(redactorFor(pieces.join(''))(pieces.join(' ')));
    }),
  );
});
