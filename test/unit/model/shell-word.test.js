import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellWord } from '../../../src/model/shell-word.ts';

test.each([
  ['dist/index.html', 'dist/index.html'],
  ['stall.stepMs=9', 'stall.stepMs=9'],
  ['60,144', '"60,144"'],
  ['@games', '"@games"'],
  ['', '""'],
  ["click #play; type it's", `"click #play; type it's"`],
  ['localhost:5173/?a=1&b=2', '"localhost:5173/?a=1&b=2"'],
])('%s is %s on every system', (text, word) => {
  expect([shellWord(text, 'linux'), shellWord(text, 'win32')]).toEqual([word, word]);
});

test.each([
  ['C:\\My Games\\dist', '"C:\\My Games\\dist"'],
  ['dist\\', '"dist\\\\"'],
  ['click a[href="/a&b"]', '"click a[href=""/a&b""]"'],
  ['click $(calc) `n ”', '"click `$(calc) ``n `”"'],
])('on Windows, %s is %s', (text, word) => {
  expect(shellWord(text, 'win32')).toBe(word);
});

test('sh reads any text back as it was', () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...'a ,@=\'"$`\\!%&|;#*~(){}<>\n') }), 300);
  const command = `printf '%s\\0' ${texts.map((text) => shellWord(text, 'linux')).join(' ')}`;
  expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(texts);
});

const ECHO = 'node -p "JSON.stringify(process.argv.slice(1))" --';

test.runIf(process.platform === 'win32').each(['cmd.exe', 'pwsh'])('%s reads the words back as they were', (shell) => {
  const texts = ['60,144', 'click #play; key Space', 'C:\\My Games\\dist', 'click a[href="/a&b"]', "it's"];
  const command = `${ECHO} ${texts.map((text) => shellWord(text)).join(' ')}`;
  const [args, windowsVerbatimArguments] =
    shell === 'pwsh'
      ? [['-EncodedCommand', Buffer.from(command, 'utf16le').toString('base64')], false]
      : [['/d', '/s', '/c', `"${command}"`], true];
  expect(JSON.parse(execFileSync(shell, args, { windowsVerbatimArguments, encoding: 'utf8' }))).toEqual(texts);
});
