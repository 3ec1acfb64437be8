import { expect, test } from 'vitest';
import { readList } from '../../../../src/batch/list/read-list.ts';

const FOLDERS = ['rocks', 'snake', 'target', 'my game', '#1'];

const read = (text, source = 'list.csv') =>
  readList(text, source, (path) => FOLDERS.includes(path)).map(({ target, name, options }) => [
    target,
    name,
    options.start,
  ]);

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
  ['list.txt', 'rocks,build,snake'],
  ['list.csv', 'rocks,build,snake'],
  ['stdin', 'build,rocks'],
  ['list.txt', 'target,rocks'],
  ['list.txt', 'missing,files,snake'],
  ['list.csv', 'my game,zips,snake'],
  ['list.txt', '#1,rocks'],
])('in %s, each of the lines %s is a game', (source, lines) => {
  expect(read(lines.replaceAll(',', '\n'), source).map(([target]) => target)).toEqual(lines.split(','));
});

test.each([
  ['list.txt', 'url\nrocks'],
  ['list.csv', 'Games of week 12\n\nbuild\nrocks'],
  ['list.csv', 'url,remark\nrocks,"Good, but see\nhttps://a.test/"'],
  ['list.txt', '```text\nrocks\n```'],
])('%s with %j has one game', (source, text) => {
  expect(read(text, source)).toEqual([['rocks', undefined, undefined]]);
});

test.each([
  ['a.zip,Alpha\n', /line 1: .*no header/],
  ['url,start\na.zip,click 0.5,0.6\n', /line 2: there are more cells than headings/],
  ['url,zip\nhttps://a.test,a.zip\n', /line 2: the columns "url" and "zip" both/],
  ['name,url\nAlpha,\n', /line 2: "Alpha" has no URL or path/],
  ['url,name\n"a.zip,Alpha\n', /Quote Not Closed/],
  ['url\n', /lists no game/],
  ['[{"url": "a.zip"', /not JSON/],
  ['name,url\n"Rocks,a.zip\nSnake,b.zip\nTennis 5",c.zip\n', /line 4: a quote .* runs over "Rocks,a.zip"/],
  ['url,remark\nrocks,"great\nsnake,good\nc.zip,on a 27"\n', /line 4: a quote .* runs over "snake,good"/],
  ['"a.zip\nb.zip\nc.zip"\n', /line 3: a quote .* runs over "b.zip"/],
  ['Rocks,a.zip\nname,url\nSnake,b.zip\n', /line 1: "a.zip" could be a game, but it is above the header/],
  ['rocks\nname,url\nSnake,b.zip\n', /line 1: "rocks" could be a game/],
  ['a.zip,build\nb.zip,final\n', /line 1: .*no header/],
])('%j is refused with its cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
