import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import MagicString from 'magic-string';
import { editOf, guardOf, inFrames, type Spot, type TextEdit } from '../../analysis/blame/fixes.ts';
import { groupBy } from '../../analysis/group-by.ts';
import { parseFile } from '../../analysis/syntax.ts';
import type { Rewrite } from '../../browser/network.ts';
import type { Repair } from '../../gather/blame/repair.ts';

export interface Patch {
  diff: string;
  /** Makes the same edits in the scripts as they are served. */
  rewrite: Rewrite;
}

const HEADER =
  'Written by loop-audit --try-fix. Read it, and use git apply in the folder that its paths start from.\n\n';
const LENGTH = { exact: 'frameScale', whole: 'stepsDue' };

/** For a file that has no frame time of its own. `var` and `?.` let it stand in several scripts, and run on a server. */
const frameClock = (
  referenceHz: number,
): string => `// The length of the current frame in steps of 1/${referenceHz} s: exactly, and in the whole steps that are due.
var ${LENGTH.exact} = 1;
var ${LENGTH.whole} = 1;
(function measureFrames(lastMs = NaN, owed = 0.5) {
  globalThis.requestAnimationFrame?.((nowMs) => {
    const steps = Math.min((nowMs - lastMs) / (1000 / ${referenceHz}), 4);
    ${LENGTH.exact} = Math.abs(steps - 1) > 0.05 ? steps : 1;
    ${LENGTH.whole} = Math.floor(owed + ${LENGTH.exact});
    measureFrames(nowMs, owed + ${LENGTH.exact} - ${LENGTH.whole});
  });
})();

`;

function editIn(spot: Spot, { remedy }: Repair, referenceHz: number): TextEdit | undefined {
  if (!remedy) return guardOf(spot, LENGTH.whole);
  return editOf(spot, remedy, { ...LENGTH, ...(spot.delta && { exact: inFrames(spot.delta, referenceHz) }) });
}

/** The text with the edits made. One that lies within another is left out. */
function edited(text: string, edits: TextEdit[], referenceHz: number): string {
  const code = new MagicString(text);
  const made: TextEdit[] = [];
  for (const edit of edits) {
    if (made.some(({ start, end }) => start === edit.start || (start < edit.end && edit.start < end))) continue;
    if (edit.start === edit.end) code.appendLeft(edit.start, edit.text);
    else code.update(edit.start, edit.end, edit.text);
    made.push(edit);
  }
  const timed = made.filter((edit) => Object.values(LENGTH).some((name) => edit.text.includes(name)));
  for (const { start, end, body } of timed.length > 0 ? parseFile(text) : []) {
    const first = body.find(({ type }) => type !== 'ImportDeclaration');
    if (!first || !timed.some((edit) => edit.start >= (start as number) && edit.end <= (end as number))) continue;
    code.prependLeft(
      first.start as number,
      frameClock(referenceHz).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n'),
    );
  }
  return code.toString();
}

/** The patch that these repairs make. Nothing if none has an edit, or one is in a file that a patch cannot name. */
export function patchOf(repairs: Repair[], referenceHz: number): Patch | undefined {
  const editable = repairs.filter(
    (repair) => editIn(repair.source, repair, referenceHz) && editIn(repair.served, repair, referenceHz),
  );
  const filesOf = (side: 'source' | 'served') =>
    [...groupBy(editable, (repair) => repair[side].name)].map(([name, own]) => {
      const { text } = (own[0] as Repair)[side];
      const edits = own.map((repair) => editIn(repair[side], repair, referenceHz) as TextEdit);
      return { name, before: text, after: edited(text, edits, referenceHz) };
    });
  const sources = filesOf('source');
  const diff = sources
    .map(({ name, before, after }) =>
      createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, {
        context: 3,
        headerOptions: FILE_HEADERS_ONLY,
      }),
    )
    .join('');
  // Text that was not UTF-8 would not match the file.
  if (
    !diff ||
    diff.includes('\uFFFD') ||
    sources.some(({ name }) => URL.canParse(name) || name.split('/').includes('..'))
  )
    return undefined;
  // A folder is served on another port in each run, so scripts are known by their text.
  const served = new Map(filesOf('served').map(({ before, after }) => [before, after]));
  return { diff: HEADER + diff, rewrite: async (_, text) => served.get(text) };
}

/** The patches worth an audit, the least invasive first. A game that is off throughout is best held to fixed steps as a whole. */
export function patchesOf(repairs: Repair[], isThroughout: boolean, referenceHz: number): Patch[] {
  const on = (...grounds: Repair['grounds'][]): Repair[] =>
    repairs.filter((repair) => grounds.includes(repair.grounds));
  const loop = [...on('loop'), ...on('proven').filter(({ remedy }) => remedy?.how === 'clamp')];
  const [proven, all] = [on('proven'), on('proven', 'suspect')];
  const hasOneCause = proven.some(({ remedy, source }) => remedy?.how === 'retime' && source.delta);
  const patches = (isThroughout && !hasOneCause ? [loop, all, proven] : [proven, all, loop]).flatMap(
    (chosen) => patchOf(chosen, referenceHz) ?? [],
  );
  return patches.filter((patch, at) => at === patches.findIndex(({ diff }) => diff === patch.diff));
}
