import type { Blame } from '../model/recordings/blame.ts';
import type { Fault } from '../model/result.ts';
import { formatSite, type SourceSite } from '../model/source.ts';

/** The statements of those that are proven, each once. Where none is, those of the first that has any. */
export function strongestOf(blames: Blame[]): Blame {
  const proven = blames.filter(({ isProven, statements }) => isProven && statements.length > 0);
  const chosen =
    proven.length > 0 ? proven : blames.filter(({ statements, likely }) => statements.length > 0 || likely).slice(0, 1);
  const statements = new Map(
    chosen.flatMap(({ statements }) => statements.map((each) => [formatSite(each.source), each] as const)),
  );
  return { statements: [...statements.values()], isProven: proven.length > 0, likely: chosen[0]?.likely };
}

/** A finding's line, and how sure it is. With no statement blamed, it is the `likely` one. */
export function lineOf(blame: Blame | undefined, likely?: SourceSite): Pick<Fault, 'source' | 'certainty' | 'changes'> {
  const [first] = blame?.statements ?? [];
  if (!blame || !first) return likely ? { source: likely, certainty: 'likely' } : {};
  return {
    source: first.source,
    certainty: blame.isProven ? 'proven' : 'likely',
    changes: blame.statements.map(({ source, before, after }) => ({ source, before, ...(after && { after }) })),
  };
}
