import type { Change, Finding } from '../model/result.ts';
import { clip } from './plain-text.ts';

export interface DiffLine {
  text: string;
  kind: 'removed' | 'added' | 'kept';
}

const SIGNS = { removed: '-', added: '+', kept: ' ' };
/** A minified statement can be a whole program. */
const MOST = { lines: 12, characters: 300 };

export function describeCertainty({ certainty, source, changes = [] }: Finding): string | undefined {
  if (!certainty || !source) return undefined;
  if (certainty === 'likely') return 'likely: no change to this line was shown to remove the fault';
  const what = changes.length > 1 ? `these ${changes.length} statements were` : 'this statement was';
  return `proven: the fault went when ${what} changed in the running game`;
}

function linesOf(statement: string, kind: DiffLine['kind']): DiffLine[] {
  // A statement begins at its first word, so only its later lines carry the file's indentation.
  const [first = '', ...later] = statement.split(/\r?\n/);
  const indent = Math.min(...later.map((line) => line.search(/\S/)).filter((column) => column >= 0));
  const lines = [first, ...later.map((line) => line.slice(indent))];
  return (lines.length > MOST.lines ? [...lines.slice(0, MOST.lines - 1), '…'] : lines).map((line) => ({
    text: `${SIGNS[kind]} ${clip(line, MOST.characters)}`,
    kind,
  }));
}

export const diffOf = ({ before, after }: Change): DiffLine[] =>
  after === undefined ? linesOf(before, 'kept') : [...linesOf(before, 'removed'), ...linesOf(after, 'added')];

/** A lone statement with no fixed form is already in the code frame. */
export const changesToShow = ({ changes = [] }: Finding): Change[] =>
  changes.length === 1 && changes[0]?.after === undefined ? [] : changes;

export const patchLines = (diff: string): DiffLine[] =>
  diff
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => ({
      text: clip(line, MOST.characters),
      kind: /^-(?!-- )/.test(line) ? 'removed' : /^\+(?!\+\+ )/.test(line) ? 'added' : 'kept',
    }));
