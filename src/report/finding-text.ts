import type { Finding } from '../model/result.ts';
import { codeFrame, factsOf } from './outline.ts';

/** All of a finding as unstyled lines. */
export const findingText = (finding: Finding): string =>
  [
    finding.message,
    ...factsOf(finding).map(([label, text]) => `${label}: ${text}`),
    ...(finding.source ? codeFrame(finding.source).map(({ text }) => text) : []),
    `Fix: ${finding.fix}`,
    `Reproduce: ${finding.reproduce}`,
  ].join('\n');
