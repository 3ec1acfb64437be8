import type { Finding } from '../model/result.ts';
import { formatSite } from '../model/source.ts';
import { changesToShow, diffOf } from './changes.ts';
import { codeFrame, factLines } from './outline.ts';

/** Each statement that must change, under its place, as unstyled lines. */
export const changeLines = (finding: Finding): string[] =>
  changesToShow(finding).flatMap((change) => [
    `Change ${formatSite(change.source)}`,
    ...diffOf(change).map(({ text }) => `  ${text}`),
  ]);

/** All of a finding as unstyled lines. */
export const findingText = (finding: Finding): string =>
  [
    finding.message,
    ...factLines(finding),
    ...codeFrame(finding).map(({ text }) => text),
    `Fix: ${finding.fix}`,
    ...changeLines(finding),
    `Reproduce: ${finding.reproduce}`,
  ].join('\n');
