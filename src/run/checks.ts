import { blameMissing } from '../analysis/missing-files.ts';
import type { Network } from '../browser/network.ts';
import type { Tabs } from '../browser/tabs.ts';
import { hasCode } from '../model/errors.ts';
import type { Trace } from '../model/trace.ts';
import { refuseEndlessReloads } from '../scenarios/reload-check.ts';
import type { Studio } from '../scenarios/scenario.ts';
import { WithheldCheck } from './withheld-check.ts';

/** An audit quotes its first gap. A request that was withheld is a likelier cause than a missing picture, but not a script. */
function explainByMissingFile({ recordings, gaps }: Trace, network: Network): void {
  const missing = recordings.gameplay?.state === 'not-reached' && blameMissing(network.missing());
  if (!missing) return;
  const { reason, isCode } = missing;
  if (isCode) gaps?.unshift({ scenario: 'gameplay', reason }, { scenario: 'entrance', reason });
  else gaps?.push({ scenario: 'gameplay', reason });
}

/**
 * Checks that what is recorded is the real game. They begin once gameplay is known, beside the other recordings, and cost a
 * load only where there is cause. Returns the way to end them, which throws if nothing of the run can be trusted.
 */
export function beginChecks(studio: Studio, tabs: Tabs, network: Network, stopped: Promise<never>) {
  const attempt = (check: Promise<void>): Promise<unknown> => Promise.race([check, stopped]).catch((error) => error);
  const withheld = new WithheldCheck(studio, network);
  const checkReloads = (): Promise<unknown> | undefined =>
    tabs.hasNavigated ? attempt(refuseEndlessReloads(studio)) : undefined;
  const reloads = checkReloads();
  const firstTrial = attempt(withheld.run());

  return async (trace: Trace): Promise<void> => {
    const failure = await (reloads ?? checkReloads());
    if (hasCode(failure, 'reloads') || hasCode(failure, 'hang')) throw failure;
    if (!(await firstTrial)) await attempt(withheld.run(trace.recordings.pageErrors?.errors));
    withheld.conclude(trace);
    explainByMissingFile(trace, network);
  };
}
