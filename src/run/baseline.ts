import { existsSync } from 'node:fs';
import * as z from 'zod';
import { AuditError } from '../model/errors.ts';
import type { Finding, Result } from '../model/result.ts';
import { readJson, toJson, writeWhole } from './files.ts';

/** A baseline is a result with less in it, so a report.json serves as one too. */
const knownFinding = z.object({
  id: z.string(),
  level: z.enum(['fail', 'warn']),
  message: z.string().optional(),
  magnitude: z.number().nullish(),
});
const game = z.object({
  name: z.string(),
  audits: z.array(z.object({ id: z.string(), findings: z.array(knownFinding) })),
});
const baselineSchema = z.union([
  z.object({ results: z.array(game) }).transform(({ results }) => results),
  game.transform((only) => [only]),
]);

export type KnownFinding = z.output<typeof knownFinding>;
export type Baseline = z.output<typeof baselineSchema>;

/** How much a finding may grow and still be the accepted one. Heap and CPU figures vary a little between runs. */
const GROWTH_ALLOWED = 0.15;

export async function readBaseline(path: string): Promise<Baseline> {
  const advice = 'Write it with --update-baseline.';
  if (!existsSync(path)) throw new AuditError('usage', `The baseline ${path} does not exist. ${advice}`);
  const parsed = baselineSchema.safeParse(await readJson(path, 'baseline'));
  if (!parsed.success) throw new AuditError('usage', `${path} is neither a baseline nor a report.json. ${advice}`);
  return parsed.data;
}

/** The audits that were measured replace their entries; other games and audits keep theirs. */
export async function updateBaseline(path: string, { name, audits }: Result): Promise<Baseline> {
  const old = existsSync(path) ? await readBaseline(path) : [];
  const games = new Map(old.map((entry) => [entry.name, entry]));
  const measured = audits.filter(({ verdict }) => verdict !== 'error' && verdict !== 'inconclusive');
  const kept = games.get(name)?.audits.filter((entry) => !measured.some(({ id }) => id === entry.id)) ?? [];
  games.set(name, game.parse({ name, audits: [...kept, ...measured.filter(({ findings }) => findings.length > 0)] }));
  await writeWhole(path, toJson({ schemaVersion: 1, results: [...games.values()] }));
  return [...games.values()];
}

export const knownFindings = (baseline: Baseline | undefined, name: string): KnownFinding[] =>
  baseline?.find((entry) => entry.name === name)?.audits.flatMap(({ findings }) => findings) ?? [];

/** For a lone game, whose name may change with a port or a preview URL: a baseline of one game is its own. */
export const adoptBaseline = (baseline: Baseline | undefined, name: string): Baseline | undefined =>
  baseline?.length === 1 ? baseline.map((entry) => ({ ...entry, name })) : baseline;

export function isKnown(finding: Finding, known: KnownFinding[]): boolean {
  const before = known.find(({ id }) => id === finding.id);
  if (!before || (before.level === 'warn' && finding.level === 'fail')) return false;
  if (finding.magnitude === undefined || typeof before.magnitude !== 'number') return true;
  return finding.magnitude <= before.magnitude + Math.abs(before.magnitude) * GROWTH_ALLOWED;
}
