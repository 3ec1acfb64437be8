import type { Audit, Judgement } from '../../audits/audit.ts';
import { describeInput } from '../../model/controls.ts';
import type { Coverage } from '../../model/result.ts';
import type { Trace } from '../../model/trace.ts';

/** What an audit says that it covered, with the controls that were played and all that is missing from its recordings. */
export function coverageOf(
  { needs }: Audit,
  { whyIncomplete, coverage }: Judgement,
  { recordings, gaps = [] }: Trace,
): Coverage {
  const hasPlayed = needs.includes('gameplay') && coverage;
  const controls = hasPlayed ? recordings.gameplay?.controls.flatMap(describeInput) : undefined;
  const reasons = gaps.filter(({ scenario }) => needs.includes(scenario)).map(({ reason }) => reason);
  const { unreached } = (hasPlayed && recordings.gameplay) || {};
  const untried =
    unreached === 1 ? '1 input that may be a control was' : `${unreached} inputs that may be controls were`;
  if (unreached) reasons.push(`${untried} not tried, since the round was lost.`);
  if (hasPlayed && controls?.length === 0) reasons.push('No control was found, so only what moves by itself was seen.');
  return {
    ...(controls && { controls: [...new Set(controls)] }),
    ...coverage,
    cut: [...new Set([...reasons, ...(coverage?.cut ?? []), ...(whyIncomplete ? [whyIncomplete] : [])])],
  };
}
