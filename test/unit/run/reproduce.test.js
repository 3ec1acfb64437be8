import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { reproduceCommand } from '../../../src/run/reproduce.ts';

test('gives only what differs from the defaults', () => {
  const settings = { ...DEFAULT_SETTINGS, rates: [60, 144], localOnly: true, thresholds: { stall: { stepMs: 9 } } };
  expect(reproduceCommand('dist', 'stall', settings)).toBe(
    'loop-audit dist --only stall --rates 60,144 --local-only --threshold stall.stepMs=9',
  );
});

test('a shell reads the target and the steps back as they were', () => {
  const target = `it's $(echo a) \`echo b\` "c" *; d`;
  const command = reproduceCommand(target, 'stall', { ...DEFAULT_SETTINGS, start: [{ kind: 'click', at: '#play' }] });
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
  expect(words.trimEnd().split('\n')).toEqual(['loop-audit', target, '--only', 'stall', '--start', 'click #play']);
});
