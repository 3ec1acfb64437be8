import { groupBy } from '../analysis/group-by.ts';
import type { Change, Finding } from '../model/result.ts';

/** An editor applies a fix blindly, so the statement must be seen to begin at its column. */
function isInPlace({ source, before }: Change): boolean {
  const text = source.frame.find(({ line }) => line === source.line)?.text ?? '';
  return text.startsWith(before.split(/\r?\n/)[0] ?? '', source.column - 1);
}

function replacementOf({ source: { line, column }, before, after }: Change) {
  const lines = before.split('\n');
  const endColumn = (lines.length > 1 ? 1 : column) + (lines.at(-1)?.length ?? 0);
  return {
    deletedRegion: { startLine: line, startColumn: column, endLine: line + lines.length - 1, endColumn },
    insertedContent: { text: after },
  };
}

/** A proven finding's changes as one SARIF fix, if each has its fixed form. Their text is exact, tabs included. */
export function fixesOf({ certainty, changes = [] }: Finding, uriOf: (file: string) => string) {
  const isWhole = changes.length > 0 && changes.every((change) => change.after !== undefined && isInPlace(change));
  if (certainty !== 'proven' || !isWhole) return undefined;
  const artifactChanges = [...groupBy(changes, ({ source }) => source.file)].map(([file, own]) => ({
    artifactLocation: { uri: uriOf(file) },
    replacements: own.map(replacementOf),
  }));
  return [{ description: { text: 'The fault went with this change.' }, artifactChanges }];
}
