import type { Finding } from '../model/result.ts';
import { codeFrame, factLines } from './outline.ts';

/** All of a finding as unstyled lines. */
export const findingText = (finding: Finding): string =>
  [
    finding.message,
    ...factLines(finding),
    ...codeFrame(finding).map(({ text }) => text),
    `Fix: ${finding.fix}`,
    `Reproduce: ${finding.reproduce}`,
  ].join('\n');
