import { expect, test } from 'vitest';
import { buildsOnAnswer, isSideService } from '../../../src/analysis/needed-requests.ts';
import { createStandIns } from '../../../src/page/trial-answers/stand-in.ts';

const CALL = { method: 'POST', url: 'https://game.test/api?key=1', type: 'Fetch' };
const ADDRESS = 'https://game.test/api';

/** Gives a trial answer to a piece of a game's code. */
function isNeededBy(use, requests = []) {
  const uses = [];
  const { standIn, noticeShown } = createStandIns((each) => uses.push(each));
  use(standIn(ADDRESS), noticeShown);
  return buildsOnAnswer(CALL, uses, requests);
}

test.each([
  ['a list of enemies', ({ enemies }) => enemies.map(({ x }) => x * 32)],
  ['a list that is kept for later', ({ enemies }) => enemies],
  ['a map of tiles', (level) => level.map[0].split('').includes('E')],
  ['a level that is checked first', (answer) => answer.ok && !answer.error && answer.level.speed],
  ['a level with a title', ({ title, count }, show) => [show(`Level: ${title}`), count > 0]],
])('play needs %s', (_name, use) => {
  expect(isNeededBy(use)).toBe(true);
});

test.each([
  ['an answer that is ignored', () => {}],
  ['a receipt', ({ success, id, message }) => [success, id, message]],
  ['a counter that is shown', ({ value }, show) => show(`Visits: ${value > 1e4 ? 'many' : value.toLocaleString()}`)],
  ['a best score that is compared', ({ highScore }) => highScore > 10],
  ['scores that are kept for later', ({ scores }) => scores.sort((a, b) => b.points - a.points).slice(0, 10)],
  ['a token', ({ token }) => token],
])('play does not need %s', (_name, use) => {
  expect(isNeededBy(use)).toBe(false);
});

test('play needs a token that a real server then asks for', () => {
  expect(isNeededBy(({ token }) => token, [{ status: 401 }])).toBe(true);
});

test('play needs a file that it takes as bytes or text, unless it only shows it', () => {
  const uses = (...kinds) => kinds.map((kind) => ({ address: ADDRESS, path: '', kind }));
  const get = { ...CALL, method: 'GET' };
  expect(buildsOnAnswer(get, uses('taken'), [])).toBe(true);
  expect(buildsOnAnswer(get, uses('taken', 'shown'), [])).toBe(false);
  expect(buildsOnAnswer(CALL, uses('taken'), [])).toBe(false);
});

test('side services are known by whole words of their address', () => {
  const side = ['ads.test/show', 'a.test/api/highScores', 'a.test/api.php?action=leaderboard', 'a.test/theme.ogg'];
  const other = ['a.test/roads/1', 'a.test/track/2', 'a.test/level?score=3', 'top.test/state', 'a.test/uploads/map'];
  const isSide = (address) => isSideService({ url: `https://${address}` });
  expect([...side, ...other].filter(isSide)).toEqual(side);
});
