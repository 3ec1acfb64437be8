import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { createScores } from '../../../src/kit/index.ts';

const ANSWERS = {
  up: async ({ body }) => Response.json({ ...JSON.parse(body), rank: 7 }),
  refuses: async () => Response.json({ error: 'implausible' }, { status: 422 }),
  down: () => Promise.reject(new TypeError('Failed to fetch')),
  busy: async () => new Response('', { status: 503 }),
  'sign-in page': async () => new Response('<html>'),
  hangs: ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
};

function setUp(state) {
  const storage = new Map();
  const window = new EventTarget();
  const server = { state, accepted: [] };
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  vi.stubGlobal('localStorage', { getItem: (key) => storage.get(key) ?? null, setItem: storage.set.bind(storage) });
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
  vi.stubGlobal('removeEventListener', window.removeEventListener.bind(window));
  vi.stubGlobal('fetch', (_url, init) => {
    if (server.answer) return server.answer(JSON.parse(init.body));
    if (server.state === 'up') server.accepted.push(JSON.parse(init.body).score);
    return ANSWERS[server.state](init);
  });
  const open = (options) => {
    const scores = createScores({ key: 'scores', url: '/scores', ...options });
    scores.start();
    return scores;
  };
  return { storage, window, server, open };
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('through any outages and reloads, each score is shown at once and reaches the server once', async () => {
  const rounds = fc.array(
    fc.record({
      score: fc.nat(999),
      state: fc.constantFrom('up', 'down', 'busy', 'hangs', 'sign-in page'),
      reload: fc.boolean(),
    }),
    { minLength: 1 },
  );
  const descending = (numbers) => numbers.toSorted((a, b) => b - a);
  const property = fc.asyncProperty(rounds, async (played) => {
    const { server, open } = setUp('up');
    const sent = [];
    let scores = open({ limit: 3 });
    for (const { score, state, reload } of played) {
      server.state = state;
      sent.push(score);
      scores.submit({ score });
      expect(scores.list().map((entry) => entry.score)).toEqual(descending(sent).slice(0, 3));
      await vi.advanceTimersByTimeAsync(5000);
      if (!reload) continue;
      scores.stop();
      scores = open({ limit: 3 });
      await vi.advanceTimersByTimeAsync(100);
    }
    server.state = 'up';
    await vi.advanceTimersByTimeAsync(200_000);
    expect(descending(server.accepted)).toEqual(descending(sent));
    expect(scores.list().every(({ status, rank }) => status === 'verified' && rank === 7)).toBe(true);
    expect(vi.getTimerCount()).toBe(0);
  });
  await fc.assert(property, { seed: 10, numRuns: 60 });
});

test('a refused score stays in the table and is not sent again', async () => {
  const { server, open } = setUp('refuses');
  const onChange = vi.fn();
  open({ onChange }).submit({ score: 5 });
  server.state = 'up';
  await vi.advanceTimersByTimeAsync(200_000);
  expect(onChange.mock.calls.map(([[{ status }]]) => status)).toEqual(['pending', 'rejected']);
  expect(server.accepted).toEqual([]);
});

test('coming back online retries at once', async () => {
  const { server, window, open } = setUp('down');
  open().submit({ score: 5 });
  await vi.advanceTimersByTimeAsync(1);
  server.state = 'up';
  window.dispatchEvent(new Event('online'));
  expect(server.accepted).toEqual([5]);
});

test.each(['down', 'hangs'])('stop leaves no timer while the server %s', async (state) => {
  const scores = setUp(state).open();
  scores.submit({ score: 5 });
  await vi.advanceTimersByTimeAsync(1);
  scores.stop();
  await vi.advanceTimersByTimeAsync(1);
  expect(vi.getTimerCount()).toBe(0);
});

test("two tabs keep each other's scores", () => {
  const { open } = setUp('hangs');
  const [first, second] = [open(), open()];
  first.submit({ score: 1 });
  second.submit({ score: 2 });
  expect(first.list().map(({ score }) => score)).toEqual([2, 1]);
});

test.each(['{', '{}', 'null', '[null, {"score": "9"}]'])('storage that holds %s gives an empty table', (text) => {
  const { storage, open } = setUp('up');
  storage.set('scores', text);
  expect(open().list()).toEqual([]);
});

test('with storage full, scores live in memory', () => {
  const scores = setUp('hangs').open();
  localStorage.setItem = () => {
    throw new DOMException('full', 'QuotaExceededError');
  };
  scores.submit({ score: 1 });
  scores.submit({ score: 2 });
  expect(scores.list()).toHaveLength(2);
  expect(() => scores.submit({ score: Number.NaN })).toThrow(TypeError);
});

test.each([
  ['{"score":"5"}', 5],
  ['{"score":"4"}', 4],
  ['{"score":null}', 5],
  ['{"score":"high"}', 5],
  ['OK', 5],
  ['"OK"', 5],
  ['<p>Thanks!</p>', 5],
  ['{ok}', 5],
])('the answer %s verifies the entry at the first attempt', async (body, score) => {
  const { server, open } = setUp('up');
  server.answer = vi.fn(async () => new Response(body));
  open().submit({ score: 5 });
  await vi.advanceTimersByTimeAsync(200_000);
  expect(open().list()).toEqual([{ id: expect.any(String), score, status: 'verified' }]);
  expect(server.answer).toHaveBeenCalledOnce();
});

test('entries that the server cannot handle hold up no lower one, and are tried less and less often', async () => {
  const { server, open } = setUp('up');
  server.answer = vi.fn(async ({ score }) => new Response('', { status: score > 7 ? 500 : 200 }));
  const scores = open();
  for (const score of [9, 8, 7, 6]) scores.submit({ score });
  await vi.advanceTimersByTimeAsync(5000);
  expect(scores.list().map(({ status }) => status)).toEqual(['pending', 'pending', 'verified', 'verified']);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(server.answer.mock.calls.length).toBeLessThan(22);
});

test('a table that 0.1.0 stored opens whole, also an entry whose score the server made text', () => {
  const { storage, open } = setUp('hangs');
  const stored = [
    { player: 'ANN', score: 9, id: '1-2', status: 'pending' },
    { player: 'BOB', score: '5', id: '3-4', status: 'verified' },
  ];
  storage.set('scores', JSON.stringify(stored));
  expect(open().list()).toEqual([stored[0], { ...stored[1], score: 5 }]);
});
