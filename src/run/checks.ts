import type { Network } from '../browser/network.ts';
import type { Tabs } from '../browser/tabs.ts';
import { hasCode } from '../model/errors.ts';
import type { Trace } from '../model/trace.ts';
import { refuseEndlessReloads } from '../scenarios/reload-check.ts';
import type { Studio } from '../scenarios/scenario.ts';
import { WithheldCheck } from './withheld-check.ts';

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
  };
}
