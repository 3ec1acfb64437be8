import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { numeric } from '../../config/options.ts';
import { readJson, toJson, writeWhole } from '../../files/files.ts';
import { AuditError } from '../../model/errors.ts';
import type { Finding, Result } from '../../model/result.ts';
import { nameOfUrl, targetName, tryParseTarget } from '../../target/parse-target.ts';
import { redactData } from '../redact.ts';
import { addressAsWritten, addressOf } from './address.ts';

/** A baseline is a result with less in it, so a report.json serves as one too. */
const knownFinding = z.object({
  id: z.string(),
  level: z
    .string()
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .pipe(z.enum(['fail', 'warn'])),
  message: z.string().nullish(),
  file: z.string().nullish(),
  entity: z.string().nullish(),
  magnitude: numeric(z.number()).nullish(),
  magnitudes: z.record(z.string(), numeric(z.number())).nullish(),
});
const entrySchema = z.object({
  name: z.string(),
  /** A report.json has none, and neither has a baseline from 0.1.0: those are known by name. */
  address: z.string().optional(),
  audits: z.array(
    z.object({ id: z.string(), findings: z.array(knownFinding.extend({ parts: z.array(knownFinding).optional() })) }),
  ),
});

export type KnownFinding = z.output<typeof knownFinding>;
type Entry = z.output<typeof entrySchema>;
export type Baseline = Entry[];

export interface BaselineGame {
  name: string;
  target: string;
  /** One of several games at one target, as on a hub. */
  isPart?: boolean;
  /** The command's only game. */
  isAlone?: boolean;
}

export async function readBaseline(path: string): Promise<Baseline> {
  const advice = 'Write it with --update-baseline.';
  if (!existsSync(path)) throw new AuditError('usage', `The baseline ${path} does not exist. ${advice}`);
  const written = (await readJson(path, 'baseline')) as { results?: unknown } | null;
  const parsed = z.array(entrySchema).safeParse(written?.results ?? [written]);
  if (parsed.success) return parsed.data;
  const [{ path: keys = [], message = '' } = {}] = parsed.error.issues;
  const cause = `${(written?.results ? ['results', ...keys] : keys.slice(1)).join('.')}: ${message}`;
  throw new AuditError('usage', `${path} is neither a baseline nor a report.json (${cause}). ${advice}`);
}

const readIfThere = async (path: string): Promise<Baseline> => (existsSync(path) ? readBaseline(path) : []);

/** Before an audit, so that a file that cannot be updated does not cost the run. */
export const requireUpdatable = async (path: string): Promise<void> => void (await readIfThere(path));

/** An older baseline may know a game by an address or a name that was made from a secret. It gets today's. */
function withoutSecretsOf(target: string, baseline: Baseline, path: string): Baseline {
  const [former, place] = [addressAsWritten(target, dirname(path)), addressOf(target, dirname(path))];
  const parsed = tryParseTarget(target);
  const formerName = parsed?.kind === 'url' && nameOfUrl(parsed.url);
  return baseline.map(({ name, address, audits }) => ({
    name: name === formerName ? targetName(target) : name,
    address: address?.split('#')[0] === former ? place + address.slice(former.length) : address,
    audits,
  }));
}

function entryOf(baseline: Baseline, address: string, { name, isPart }: BaselineGame): Entry | undefined {
  const at = (wanted: string) => baseline.find((entry) => entry.address === wanted);
  return (
    at(`${address}#${name}`) ??
    (isPart ? undefined : at(address)) ??
    baseline.find((entry) => entry.address === undefined && entry.name === name)
  );
}

/** A lone game's name may change with a port or a preview URL, so a baseline of one game is its own. A namesake's is not. */
function loneEntry(baseline: Baseline, { name }: BaselineGame): Entry | undefined {
  const addressed = new Set(baseline.filter(({ address }) => address).map((entry) => entry.name));
  const [only, ...others] = baseline.filter((entry) => entry.address ?? !addressed.has(entry.name));
  return others.length > 0 || only?.name === name ? undefined : only;
}

/** The part of the baseline at `path` that is this game's, under the game's name. */
export function baselineFor(written: Baseline, path: string, game: BaselineGame): Baseline {
  const baseline = withoutSecretsOf(game.target, written, path);
  const own = entryOf(baseline, addressOf(game.target, dirname(path)), game);
  const entry = own ?? (game.isAlone ? loneEntry(baseline, game) : undefined);
  return entry ? [{ name: game.name, audits: entry.audits }] : [];
}

/** With a folder or a query in its address, a game may have a namesake that still needs their shared, older entry. */
const mayHaveNamesake = (address: string): boolean => /[?#]|^(?!\/\/).*\//.test(address);

const withFile = (finding: Finding): object => ({
  ...finding,
  file: finding.source?.file,
  parts: finding.parts?.map(withFile),
});

/** The audits that were measured replace their entries; other games and audits keep theirs. It returns this game's part. */
export async function updateBaseline(path: string, game: BaselineGame, { audits }: Result): Promise<Baseline> {
  const baseline = withoutSecretsOf(game.target, await readIfThere(path), path);
  const place = addressOf(game.target, dirname(path));
  const old = entryOf(baseline, place, game);
  const address = old?.address ?? (game.isPart ? `${place}#${game.name}` : place);
  const measured = audits.filter(({ verdict }) => verdict !== 'error' && verdict !== 'inconclusive');
  const kept = old?.audits.filter((entry) => !measured.some(({ id }) => id === entry.id)) ?? [];
  const found = measured
    .filter(({ findings }) => findings.length > 0)
    .map(({ id, findings }) => ({ id, findings: findings.map(withFile) }));
  const entry = entrySchema.parse({ name: game.name, address, audits: [...kept, ...found] });
  const isReplaced = old && (old.address !== undefined || !mayHaveNamesake(place));
  const results = isReplaced ? baseline.with(baseline.indexOf(old), entry) : [...baseline, entry];
  // An older finding may quote a secret of the target.
  const clean = results.map((each) =>
    each.name === game.name ? { ...each, audits: redactData(each.audits, game.target) } : each,
  );
  await writeWhole(path, toJson({ schemaVersion: 1, results: clean }));
  return [entry];
}

export const knownFindings = (baseline: Baseline | undefined, name: string): KnownFinding[] =>
  baseline
    ?.find((entry) => entry.name === name)
    ?.audits.flatMap(({ findings }) => findings.flatMap((finding): KnownFinding[] => finding.parts ?? [finding])) ?? [];
