import { blameMissing } from '../../analysis/missing-files.ts';
import type { Network } from '../../browser/network.ts';
import type { Tabs } from '../../browser/tabs.ts';
import type { GatherContext } from '../../gather/gatherer.ts';
import { refuseEndlessReloads } from '../../gather/reload-check.ts';
import { hasCode } from '../../model/errors.ts';
import type { Trace } from '../../model/trace.ts';
import { WEBGPU } from '../../model/webgpu.ts';
import { WithheldCheck } from './withheld-check.ts';

const NO_WEBGPU =
  'Gameplay was not reached. The game asks for WebGPU, which the browser does not have in an audit. Audit a build that falls back to WebGL.';

/** An audit quotes its first gap. A request that was withheld is a likelier cause than a missing picture, but not a script. */
function explainNoStart({ recordings: { gameplay }, gaps = [] }: Trace, network: Network): void {
  if (gameplay?.state !== 'not-reached') return;
  const missing = blameMissing(network.missing());
  const reason = missing?.isCode ? missing.reason : gameplay.engines.includes(WEBGPU) && NO_WEBGPU;
  if (reason) gaps.unshift({ scenario: 'gameplay', reason }, { scenario: 'entrance', reason });
  else if (missing) gaps.push({ scenario: 'gameplay', reason: missing.reason });
}

/**
 * Checks that what is recorded is the real game. They begin once gameplay is known, beside the other recordings, and cost a
 * load only where there is cause. Returns the way to end them, which throws if nothing of the run can be trusted.
 */
export function beginChecks(context: GatherContext, tabs: Tabs, network: Network, stopped: Promise<never>) {
  const attempt = (check: Promise<void>): Promise<unknown> => Promise.race([check, stopped]).catch((error) => error);
  const withheld = new WithheldCheck(context, network);
  const checkReloads = (): Promise<unknown> | undefined =>
    tabs.hasNavigated ? attempt(refuseEndlessReloads(context)) : undefined;
  const reloads = checkReloads();
  const firstTrial = attempt(withheld.run());

  return async (trace: Trace): Promise<void> => {
    const failure = await (reloads ?? checkReloads());
    if (hasCode(failure, 'reloads') || hasCode(failure, 'hang')) throw failure;
    if (!(await firstTrial)) await attempt(withheld.run(trace.recordings.pageErrors?.errors));
    withheld.conclude(trace);
    explainNoStart(trace, network);
  };
}
