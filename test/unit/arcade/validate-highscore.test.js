import { afterAll, expect, test } from 'vitest';
import { serveArcade } from '../../../fixtures/arcade/serve.js';

const arcade = await serveArcade();
afterAll(arcade.close);

const SCORE = { id: '1', game: 'flap', player: 'ANN', score: 12, durationMs: 30_000 };
const post = (body) => fetch(`${arcade.url}api/validate-highscore`, { method: 'POST', body });

test('a plausible score is verified', async () => {
  expect(await (await post(JSON.stringify(SCORE))).json()).toEqual({ ...SCORE, verifiedAt: expect.any(String) });
});

test.each([
  [{ player: 'Ann' }, 400, 'three capital letters'],
  [{ player: 'ANNA' }, 400, 'three capital letters'],
  [{ game: 'chess' }, 400, 'game'],
  [{ score: -1 }, 400, 'score'],
  [{ score: '12' }, 400, 'score'],
  [{ durationMs: undefined }, 400, 'durationMs'],
  [{ score: 301 }, 422, 'at most 300 points'],
  [{ id: 'x'.repeat(2000) }, 413, 'over 1024 bytes'],
])('refusal %# names its cause', async (change, status, cause) => {
  const response = await post(JSON.stringify({ ...SCORE, ...change }));
  expect(response.status).toBe(status);
  expect((await response.json()).error).toContain(cause);
});

test('only JSON by POST is taken', async () => {
  expect((await post('score=12')).status).toBe(400);
  expect((await fetch(`${arcade.url}api/validate-highscore`)).status).toBe(405);
});
