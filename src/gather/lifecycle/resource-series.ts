import { cleanUpFor } from '../../analysis/clean-ups.ts';
import { definitionAt } from '../../analysis/code-names.ts';
import { keepsGrowing, lingers, seriesByLabel, seriesOf } from '../../analysis/resource-series.ts';
import { siteIn } from '../../analysis/site.ts';
import { parseStack } from '../../analysis/stack.ts';
import type { Holding } from '../../model/calls/resources.ts';
import type { Caller, ResourceSeries } from '../../model/recordings/memory-series.ts';
import { locateLeak } from './bundled-engines.ts';
import type { GameCode } from './game-code.ts';

async function callersIn(code: GameCode, stack: string): Promise<Caller[]> {
  const files = await Promise.all(parseStack(stack).map((frame) => code.authored(frame)));
  return files.flatMap((file) => (file ? { source: file.site, within: definitionAt(file.programs, file.site) } : []));
}

/** What the game's code tells of a leaked resource: who asked for it, and whether a clean-up was written. */
async function readCause(code: GameCode, { kind, stack, firstStack }: Holding): Promise<Partial<ResourceSeries>> {
  const [frame] = parseStack(stack);
  const file = frame && (await code.authored(frame));
  const found = file && cleanUpFor(file.programs, kind, file.site);
  const source = found?.source && file && siteIn(file.site.file, found.source, file.text);
  return { callers: await callersIn(code, firstStack ?? stack), cleanUp: found && { flaw: found.flaw, source } };
}

/** What piles up or lingers, by the line that made it. Stacks are located only for those: source maps are slow to read. */
export async function seriesByLine(
  code: GameCode,
  countsByRound: Holding[][],
  restarted?: Set<string>,
): Promise<ResourceSeries[]> {
  const { context } = code;
  const notable = (resource: ReturnType<typeof seriesByLabel>[number]) =>
    keepsGrowing(resource) || lingers(resource.kind, resource);
  const resources: ResourceSeries[] = [];
  for (const { kind, label } of seriesByLabel(countsByRound).filter(notable)) {
    const isOfLabel = (holding: Holding) => holding.kind === kind && holding.label === label;
    const byStack = new Map(
      countsByRound.flatMap((holdings) => holdings.filter(isOfLabel).map((one) => [one.stack, one])),
    );
    const sites = new Map<string, { source: ResourceSeries['source']; stacks: string[]; latest: Holding }>();
    for (const [stack, latest] of byStack) {
      const source = await locateLeak(context, stack);
      const key = `${source?.file}:${source?.line}`;
      sites.set(key, { source, latest, stacks: [...(sites.get(key)?.stacks ?? []), stack] });
    }
    for (const { source, stacks, latest } of sites.values()) {
      const series = seriesOf(countsByRound, (holding) => isOfLabel(holding) && stacks.includes(holding.stack));
      if (!notable({ kind, label, ...series })) continue;
      const isPerMount = !!latest.firstStack && restarted?.has(latest.firstStack);
      const resource = { kind, label, source, isPerMount, ...series, ...(await readCause(code, latest)) };
      const maker = await context.locate(parseStack(latest.stack).slice(0, 1));
      resources.push(maker?.owner === 'engine' && source?.owner === 'game' ? { ...resource, maker } : resource);
    }
  }
  return resources;
}
