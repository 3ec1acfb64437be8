import { accountsByLabel, lingers, pilesUp, seriesOf } from '../../analysis/accounts.ts';
import { parseStack } from '../../analysis/stack.ts';
import type { Holding } from '../../model/calls/ledger.ts';
import type { Account } from '../../model/recordings/upkeep.ts';
import type { Studio } from '../scenario.ts';
import { locateLeak } from './bundled-engines.ts';

/** What piles up or lingers, by the line that made it. Stacks are located only for those: source maps are slow to read. */
export async function openAccounts(studio: Studio, censuses: Holding[][]): Promise<Account[]> {
  const notable = (account: ReturnType<typeof accountsByLabel>[number]) =>
    pilesUp(account) || lingers(account.kind, account);
  const accounts: Account[] = [];
  for (const { kind, label } of accountsByLabel(censuses).filter(notable)) {
    const isOfLabel = (holding: Holding) => holding.kind === kind && holding.label === label;
    const stacks = new Set(censuses.flatMap((census) => census.filter(isOfLabel).map(({ stack }) => stack)));
    const sites = new Map<string, { source: Account['source']; stacks: string[] }>();
    for (const stack of stacks) {
      const source = await locateLeak(studio, stack);
      const key = `${source?.file}:${source?.line}`;
      sites.set(key, { source, stacks: [...(sites.get(key)?.stacks ?? []), stack] });
    }
    for (const site of sites.values()) {
      const series = seriesOf(censuses, (holding) => isOfLabel(holding) && site.stacks.includes(holding.stack));
      const account = { kind, label, source: site.source, ...series };
      if (!notable(account)) continue;
      const maker = await studio.locate(parseStack(site.stacks.at(-1) ?? '').slice(0, 1));
      accounts.push(maker?.owner === 'engine' && site.source?.owner === 'game' ? { ...account, maker } : account);
    }
  }
  return accounts;
}
