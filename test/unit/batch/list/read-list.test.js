import { expect, test } from 'vitest';
import { readList } from '../../../../src/batch/list/read-list.ts';

const read = (text, source = 'list.csv') =>
  readList(Buffer.from(text), source).map(({ target, name, options }) => [target, name, options.start]);

const GAMES = [
  ['a.zip', 'Café, Inc', 'click 0.5,0.6; key Space'],
  ['https://b.test/?x=1', undefined, undefined],
];
const CLEAN = 'target,name,start\na.zip,"Café, Inc","click 0.5,0.6; key Space"\nhttps://b.test/?x=1,,\n';

test.each([
  ['clean', CLEAN],
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['a title, empty rows and a repeated header', `Games of week "12,,\n,,\n${CLEAN}\n,,\ntarget,name,start\n`],
  ['semicolons', 'sep=;\nURL;NAME;Start\na.zip;Café, Inc;"click 0.5,0.6; key Space"\nhttps://b.test/?x=1;;'],
  [
    'tabs, other headings and more columns',
    '#\tGame\tStart steps\tGame URL\n#1\tCafé, Inc\tclick 0.5,0.6; key Space\t a.zip \n#2\t\t\thttps://b.test/?x=1',
  ],
  [
    'one column for files and one for links',
    CLEAN.replace('target', 'zip')
      .replace('start', 'start,link')
      .replace(/\n(h.*),,/, '\n,,,$1'),
  ],
])('a list with %s', (_what, text) => {
  expect(read(text)).toEqual(GAMES);
});

test('a JSON list, alone or in an object', () => {
  const games = [{ URL: 'a.zip', Name: GAMES[0][1], start: GAMES[0][2], id: [1] }, GAMES[1][0]];
  for (const data of [games, { games }]) expect(read(JSON.stringify(data), 'stdin')).toEqual(GAMES);
});

test('a text list has one target a line', () => {
  const targets = read('# week 12\n\nmy game.zip\r\n https://b.test/a,b;c#d \n', 'list.txt').map(([target]) => target);
  expect(targets).toEqual(['my game.zip', 'https://b.test/a,b;c#d']);
});

test.each([
  ['a.zip,Alpha\n', /line 1: .*no header/],
  ['url,start\na.zip,click 0.5,0.6\n', /line 2: there are more cells than headings/],
  ['url,zip\nhttps://a.test,a.zip\n', /line 2: the columns "url" and "zip" both/],
  ['name,url\nAlpha,\n', /line 2: "Alpha" has no URL or path/],
  ['url,name\n"a.zip,Alpha\n', /Quote Not Closed/],
  ['url\n', /lists no game/],
  ['[{"url": "a.zip"', /not JSON/],
  [Buffer.from('url\ncafé.zip', 'latin1'), /not UTF-8/],
  [Buffer.from('url\na.zip', 'utf16le'), /not UTF-8/],
])('%j is refused with its cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
