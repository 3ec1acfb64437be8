import { editOf, flawOf, inFrames, type Spot } from '../../analysis/blame/fixes.ts';
import { contains, isReference, localsOf, rootOf, textOf } from '../../analysis/blame/shapes.ts';
import { findSites, type Site } from '../../analysis/blame/sites.ts';
import { isDelta, type Observed, unitOf } from '../../analysis/blame/suspects.ts';
import type { Unit } from '../../analysis/blame/units.ts';
import { startOf } from '../../analysis/code-names.ts';
import { type Node, parseFile } from '../../analysis/syntax.ts';
import type { Remedy } from '../../model/calls/sites.ts';
import { memoize } from '../../model/memoize.ts';
import type { Statement } from '../../model/recordings/blame.ts';
import type { SourceSite } from '../../model/source.ts';
import type { GatherContext } from '../gatherer.ts';
import type { ServedSite } from './instrumented.ts';
import type { Repair, SpotPair } from './repair.ts';

const MAX_SHOWN = 200;
/** Stands in for a frame's time where the code has none. */
const SOME_DELTA = { name: 'dt', unit: 'seconds' } as const;

const anchorOf = ({ kind, node, operand }: Site): Node => (kind === 'parameter' ? node : operand);

/** Whether the variable that a site sets can be read at another. */
function isInScope({ target, owner, kind, node, url }: ServedSite, at: ServedSite): boolean {
  const root = target && isReference(target) && rootOf(target);
  if (!root || url !== at.url) return false;
  const isSet = kind === 'parameter' || (node.end as number) <= (at.node.start as number);
  return root === 'this' || localsOf(owner).has(root) ? contains(owner, at.node) && isSet : true;
}

/** `diver.air`, but not `this.air` or `each.air`, which could be any entity's. */
function variableOf({ text, site: { target, isStored, owner } }: Spot): string | undefined {
  const root = target && isStored && rootOf(target);
  return root && root !== 'this' && !localsOf(owner).has(root) ? textOf(text, target) : undefined;
}

/** Finds sites again in the author's own files. */
export class Statements {
  readonly #sitesIn = memoize((text) => parseFile(text).flatMap((program) => findSites(program, text)));

  constructor(readonly context: GatherContext) {}

  async #find(served: ServedSite): Promise<{ source: SourceSite; spot?: Spot } | undefined> {
    const found = await this.context.original({ url: served.url, ...startOf(anchorOf(served)) });
    if (!found) return undefined;
    const { site: source, text } = found;
    if (text === served.text) return { source, spot: { name: source.file, text, site: served } };
    const rankOf = ({ owner, operand }: Site): number => owner.params.findIndex((each) => contains(each, operand));
    const distanceOf = (site: Site): number => Math.abs(startOf(anchorOf(site)).column - source.column);
    const [site] = this.#sitesIn(text)
      .filter(
        (each) =>
          each.kind === served.kind && startOf(anchorOf(each)).line === source.line && rankOf(each) === rankOf(served),
      )
      .sort((a, b) => distanceOf(a) - distanceOf(b));
    return { source, spot: site && { name: source.file, text, site } };
  }

  async #spotPairOf(site: ServedSite, observed: Observed<ServedSite>[]): Promise<SpotPair | undefined> {
    const own = (await this.#find(site))?.spot;
    if (!own) return undefined;
    const served = { name: site.url, text: site.text, site };
    const distanceOf = ({ site: { node } }: Observed): number =>
      Math.abs((node.start as number) - (site.node.start as number));
    const [delta] = observed
      .filter((each) => each.site !== site && isDelta(each) && isInScope(each.site, site))
      .sort((a, b) => distanceOf(a) - distanceOf(b));
    const named = delta && (await this.#find(delta.site))?.spot;
    if (!delta || !named?.site.target || named.name !== own.name) return { served, source: own };
    const deltaIn = ({ text, site: { target } }: Spot): Spot['delta'] => ({
      name: textOf(text, target as Node),
      unit: unitOf(delta.usual) as Unit,
    });
    return {
      served: { ...served, delta: deltaIn({ ...served, site: delta.site }) },
      source: { ...own, delta: deltaIn(named) },
    };
  }

  /** Keeps a site for a patch, when one is wanted. */
  async offer(
    grounds: Repair['grounds'],
    site: ServedSite,
    observed: Observed<ServedSite>[],
    remedy?: Remedy,
  ): Promise<void> {
    const { repairs } = this.context;
    const twins = repairs && (await this.#spotPairOf(site, observed));
    if (twins) repairs.push({ ...twins, grounds, remedy });
  }

  /** A site's statement as the author wrote it, and fixed. `isShownFixed` is false where it must change with another. */
  async describe(
    site: ServedSite,
    remedy: Remedy,
    observed: Observed<ServedSite>[],
    isShownFixed = true,
  ): Promise<Statement[]> {
    const [{ source } = {}, twins] = await Promise.all([this.#find(site), this.#spotPairOf(site, observed)]);
    if (!source) return [];
    const flaw = flawOf(site, remedy);
    if (!twins)
      return [{ flaw, source, before: source.frame.find(({ line }) => line === source.line)?.text.trim() ?? '' }];
    const { text, delta, site: own } = twins.source;
    const isShort = (node: Node): boolean =>
      textOf(text, node).length <= MAX_SHOWN && node.loc?.start.line === node.loc?.end.line;
    // One statement may build a whole new state, with several sums in it.
    const isPart = own.kind === 'step' && !own.isStored;
    const shown =
      [...(isPart ? [] : [own.statement]), own.node].find(isShort) ??
      (own.kind === 'test' || own.kind === 'parameter' ? own.operand : own.node);
    const timed = { ...twins.source, delta: delta ?? SOME_DELTA };
    const edit =
      isShownFixed && editOf(timed, remedy, { exact: inFrames(timed.delta, this.context.settings.rates[0] as number) });
    const [start, end] = [shown.start as number, shown.end as number];
    const after =
      edit &&
      (edit.start >= start && edit.end <= end
        ? text.slice(start, edit.start) + edit.text + text.slice(edit.end, end)
        : edit.text);
    return [
      {
        flaw,
        source,
        before: textOf(text, shown),
        ...(after && { after: after.trim() }),
        delta: delta?.name,
        variable: variableOf(twins.source),
      },
    ];
  }
}
