import { groupBy } from '../analysis/group-by.ts';
import type { Change, Finding } from '../model/result.ts';

/**
 * Where a statement begins, since its site may be a part of it. An editor applies a fix blindly, so the statement must be
 * seen around that column, in a line that was not cut.
 */
function startColumnOf({ source, before }: Change): number | undefined {
  const text = source.frame.find(({ line }) => line === source.line)?.text ?? '';
  const [opening = ''] = before.split(/\r?\n/);
  const start = text.lastIndexOf(opening, source.column - 1);
  return start >= 0 && source.column <= start + opening.length && !text.startsWith('…') ? start + 1 : undefined;
}

function replacementOf(change: Change) {
  const {
    source: { line },
    before,
    after,
  } = change;
  const column = startColumnOf(change) ?? 1;
  const lines = before.split('\n');
  const endColumn = (lines.length > 1 ? 1 : column) + (lines.at(-1)?.length ?? 0);
  return {
    deletedRegion: { startLine: line, startColumn: column, endLine: line + lines.length - 1, endColumn },
    insertedContent: { text: after },
  };
}

/** A proven finding's changes as one SARIF fix, if each has its fixed form. Their text is exact, tabs included. */
export function fixesOf({ certainty, changes = [] }: Finding, uriOf: (file: string) => string) {
  const isWhole = changes.length > 0 && changes.every((change) => change.after !== undefined && startColumnOf(change));
  if (certainty !== 'proven' || !isWhole) return undefined;
  const artifactChanges = [...groupBy(changes, ({ source }) => source.file)].map(([file, own]) => ({
    artifactLocation: { uri: uriOf(file) },
    replacements: own.map(replacementOf),
  }));
  return [{ description: { text: 'The fault went with this change.' }, artifactChanges }];
}
