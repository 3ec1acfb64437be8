import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readList } from '../../../src/batch/list/read-list.ts';
import { loadConfig } from '../../../src/config/config.ts';
import { mergeOptions } from '../../../src/config/options.ts';
import { readRecording, toFile } from '../../../src/config/recording-file.ts';
import { withRecording } from '../../../src/config/recording-settings.ts';
import { entryMsOf } from '../../../src/model/play-recording.ts';
import { markedSteps } from '../../../src/model/recorded-steps.ts';
import { formatSteps } from '../../../src/model/step-text.ts';
import { enter, project } from '../../support/project.js';

const FILE = {
  format: 'loop-audit recording',
  version: 1,
  viewport: '800x400',
  seed: 7,
  date: '2026-03-31',
  durationMs: 9000,
  inputs: [
    '0 rate 144',
    '100.5 mark mount',
    '200 press left 400.25,100 nav > a[href="/a b"]',
    '250 release left 400.25,100 nav > a[href="/a b"]',
    '3000 press left 80,40',
    '3100 point 200,40',
    '3200 release left 400,200',
    '3300 mark end',
    '4000 keydown KeyQ "a"',
    '4100 keyup KeyQ "a"',
    '4200 turn -3,0',
    '4300 unlock',
    '4400 select #level "Very hard"',
    '5000 tab hidden',
    '6000 tab visible',
    '7000 mark unmount',
    '7100 keydown Escape',
    '7200 keyup Escape',
    '8000 reload',
  ],
  checkpoints: [{ atMs: 9000, shows: ['text Level 3'], state: 'abc' }],
};

async function read(content) {
  enter(await project({ 'boss.json': content.format ? JSON.stringify(content) : content }));
  return readRecording('boss.json');
}

test('a recording is written as it was read', async () => {
  const recording = await read(FILE);
  expect(recording).toMatchObject({ seed: 7, epochMs: Date.UTC(2026, 2, 31), viewport: { width: 800, height: 400 } });
  expect(recording.inputs[8]).toEqual({ atMs: 4000, action: { kind: 'keydown', code: 'KeyQ', character: 'a' } });
  expect(toFile(recording)).toEqual(FILE);
});

test('a file that was edited and saved by hand reads the same', async () => {
  const inputs = FILE.inputs.toReversed().map((line) => ` ${line.replace('4300 unlock', '4.3s  UNLOCK')} `);
  const text = `\ufeff// Up to the boss\n${JSON.stringify({ ...FILE, seed: '7', inputs }, null, 1).replace(/\n}$/, ',\n}')}`;
  expect(toFile(await read(Buffer.from(text.replaceAll('\n', '\r\n'), 'utf16le')))).toEqual(FILE);
});

test.each([
  ['{ "targets": [] }', 'boss.json is not a recording'],
  [{ ...FILE, version: 2 }, 'version 2 cannot be read. Update loop-audit.'],
  [{ ...FILE, inptus: [] }, 'Did you mean "inputs"?'],
  [{ ...FILE, date: '31/03/2026' }, 'boss.json, date: Give a day'],
  [{ ...FILE, durationMs: 1e9 }, 'at most 60 minutes'],
  [
    { ...FILE, inputs: ['0 rate 60', '10 jump'] },
    'boss.json, inputs, entry 2: Cannot read "10 jump". "jump" is unknown',
  ],
  [{ ...FILE, inputs: ['keydown Space'] }, '"keydown" is not a time'],
  [{ ...FILE, inputs: ['1 keydown Spcae'] }, '"Spcae" is not a key'],
  [{ ...FILE, inputs: ['1 press left'] }, 'Give a button and a place'],
  [{ ...FILE, inputs: ['1 rate 1e6'] }, 'from 10 to 1000'],
  [{ ...FILE, inputs: ['9001 key Space'] }, 'comes after the end'],
  [{ ...FILE, inputs: ['1 password'] }, 'Set LOOP_AUDIT_PASSWORD'],
  [{ ...FILE, checkpoints: [{ atMs: 1, shows: [], picture: 'a.png' }] }, 'no JPEG picture'],
])('a faulty file is refused with its cause: %#', async (content, message) => {
  vi.stubEnv('LOOP_AUDIT_PASSWORD', undefined);
  await expect(read(content)).rejects.toMatchObject({ code: 'usage', message: expect.stringContaining(message) });
});

test('a file past the limit is refused unread', async () => {
  await expect(read(Buffer.alloc(2 ** 25 + 1))).rejects.toThrow('at most 32 MiB');
});

test('marks give the mount steps, and the place where the driver takes over', async () => {
  const recording = await read(FILE);
  expect(formatSteps(markedSteps(recording, 'mount'))).toBe(
    'click nav > a[href="/a b"]; wait 2000; drag 0.1,0.1 to 0.5,0.5',
  );
  expect(formatSteps(markedSteps(recording, 'unmount'))).toBe('key Escape');
  expect(entryMsOf(recording)).toBe(7000);
  expect(entryMsOf(await read({ ...FILE, inputs: ['10 mark play', '20 mark play'] }))).toBe(20);
  expect(entryMsOf(await read({ ...FILE, inputs: [] }))).toBe(9000);
});

test('a recording brings its viewport and more time, and refuses another viewport', async () => {
  const recording = { ...(await read(FILE)), file: 'boss.json' };
  expect(withRecording({ timeoutMs: 1000 }, recording)).toMatchObject({ timeoutMs: 46_000, viewport: { width: 800 } });
  expect(withRecording({}, recording, { timeout: 500 }).timeoutMs).toBe(500);
  expect(() => withRecording({}, recording, { viewport: { width: 900, height: 400 } })).toThrow('made at 800x400');
});

test('a config file and a list name a recording from their own folder', async () => {
  enter(await project({ 'ci/config.json': '{ "recording": "boss.json" }' }));
  expect((await loadConfig('ci/config.json')).options.recording).toBe(join('ci', 'boss.json'));
  const [row] = readList('URL,Recording\na.zip,plays\\boss.json\n', 'ci/list.csv');
  expect(row.options.recording).toBe(join('ci', 'plays', 'boss.json'));
});

test("a recording replaces the config file's start steps", () => {
  expect(mergeOptions({ start: [{ kind: 'wait' }] }, { recording: 'boss.json' })).toEqual({ recording: 'boss.json' });
});
