import { expect, test, vi } from 'vitest';
import { playTurns } from '../../../src/gather/play-turns.ts';
import { AuditError } from '../../../src/model/errors.ts';

vi.mock('../../../src/play/switcher.ts', () => ({ Switcher: { begin: async () => ({ isInPlay: true }) } }));

const context = { need: async () => ({}), settings: { rates: [60] }, play: (_, use) => use({}) };

async function playUntil(code) {
  const played = [];
  const turns = [
    async () => played.push(1),
    () => Promise.reject(new AuditError(code, code)),
    async () => played.push(3),
  ];
  await playTurns(context, turns.values(), { seed: 1 });
  return played;
}

test('the time limit keeps the turns that were played, and a crash does not', async () => {
  expect(await playUntil('timeout')).toEqual([1]);
  await expect(playUntil('crash')).rejects.toThrow('crash');
});
