import type { Page } from 'puppeteer-core';
import * as z from 'zod';
import { AUDITS } from '../audits/index.ts';
import { AUDIT_IDS } from '../model/audit-id.ts';
import { AuditError, messageOf } from '../model/errors.ts';
import { parseDuration, parseSteps } from '../model/step-text.ts';
import { suggest } from './suggest.ts';

export const FORMATS = ['html', 'json', 'junit', 'sarif', 'markdown'] as const;
export type Format = (typeof FORMATS)[number];

const DAY_MS = 86_400_000;

const oneOf = <const Name extends string>(names: readonly Name[]) =>
  z.enum(names, { error: ({ input }) => `"${input}" is unknown. ${suggest(String(input), names)}` });

/** An object that refuses a key it does not know, and suggests the right one. */
export const closed = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return undefined;
      const [key = ''] = issue.keys;
      return `Unknown key "${key}". ${suggest(key, Object.keys(shape))}`;
    },
  });

/** Also takes a number in quotes, as an environment variable or a spreadsheet gives it. */
export const numeric = (schema: z.ZodNumber) =>
  z.preprocess((value: number) => (typeof value === 'string' && /\d/.test(value) ? Number(value) : value), schema);

const between = (min: number, max: number, what: string) => {
  const error = `Give ${what} from ${min} to ${max}.`;
  return z.number({ error }).min(min, { error }).max(max, { error });
};

export const parsedBy =
  <Value>(parse: (text: string) => Value) =>
  (input: string | number, context: z.RefinementCtx): Value => {
    try {
      return parse(String(input));
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
      return z.NEVER;
    }
  };

function parseViewport(text: string) {
  const [width = 0, height = 0] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= 100 && Math.max(width, height) <= 4096) return { width, height };
  throw new Error(`"${text}" is not a size. Write it as 1280x720, each side from 100 to 4096.`);
}

export const viewport = z.string({ error: 'Give a size, such as "1280x720".' }).transform(parsedBy(parseViewport));

export const duration = z
  .union([z.string(), z.number()], { error: 'Give a time, such as 1500 or "10s".' })
  .transform(parsedBy(parseDuration))
  .refine((durationMs) => durationMs > 0 && durationMs <= DAY_MS, 'Give a time above 0 and up to 24h.');

const steps = z.string({ error: 'Give steps as text: "click #play; key Space".' }).transform(parsedBy(parseSteps));
const auditIds = z.array(oneOf(AUDIT_IDS));

const byAudit = <Entry extends z.ZodType>(entry: (audit: (typeof AUDITS)[number]) => Entry) =>
  closed(
    Object.fromEntries(AUDITS.map((audit) => [audit.id, entry(audit)])) as Record<(typeof AUDIT_IDS)[number], Entry>,
  ).partial();

const threshold = numeric(z.number({ error: 'Give a number.' })).optional();
const NO_REASON = 'Say why the finding is ignored.';

const ignore = closed({
  audit: oneOf(AUDIT_IDS),
  kind: z.string().trim().optional(),
  entity: z.string().optional(),
  file: z.string().optional(),
  reason: z.string({ error: NO_REASON }).trim().min(1, NO_REASON),
});

/** What the command line, the config file and the API can all set. */
export const optionsSchema = closed({
  rates: z
    .array(numeric(between(10, 1000, 'display rates in Hz')))
    .min(1, 'Give display rates in Hz, such as 60,144.')
    .max(12, 'Give at most 12 rates.')
    .refine((rates) => new Set(rates).size === rates.length, 'Give each rate once.'),
  only: auditIds,
  skip: auditIds,
  start: steps,
  recording: z.string().trim().min(1, 'Give a file.'),
  mount: steps,
  unmount: steps,
  cycles: numeric(between(2, 1000, 'a number of cycles').int('Give a whole number.')),
  play: duration,
  stall: duration,
  catchUp: z.boolean(),
  viewport,
  localOnly: z.boolean(),
  allowWrites: z.boolean(),
  allowPrivate: z.boolean(),
  sdkStandIns: z.boolean(),
  profile: z.string(),
  allGames: z.boolean(),
  tryFix: z.boolean(),
  heapSnapshot: z.boolean(),
  timeout: duration,
  thresholds: byAudit((audit) =>
    closed(Object.fromEntries(Object.keys(audit.thresholds).map((name) => [name, threshold]))),
  ),
  levels: byAudit(() => oneOf(['fail', 'warn', 'off'])),
  ignores: z.array(ignore),
  strict: z.boolean(),
  baseline: z.string().min(1, 'Give a file.'),
  out: z.string().min(1, 'Give a folder.'),
  format: z.array(oneOf(FORMATS)),
  browser: z.string(),
  headed: z.boolean(),
  sandbox: z.boolean(),
  headers: z.record(z.string(), z.string()),
  cookies: z.record(z.string(), z.string()),
  scenario: z.custom<(page: Page) => Promise<void>>((value) => typeof value === 'function', 'Give a function.'),
}).partial();

export type Options = z.input<typeof optionsSchema>;
/** `configFile` is no key of the schema, since only the command line can set it. */
export type CheckedOptions = z.output<typeof optionsSchema> & { configFile?: string | false };

/** Parses, or throws the first problem as wrong usage. `place` names where a key path was written. */
export function check<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  place: (path: string[]) => string,
): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new AuditError('usage', `${place(issue?.path.map(String) ?? [])}: ${issue?.message}`);
}

/** A `place` for `check`: a key path in a file. */
export const placeIn =
  (file: string) =>
  (keys: string[]): string =>
    [file, keys.join('.')].filter(Boolean).join(': ');

/** These say one thing, so a layer that has any of them takes none from below. */
const WAYS_IN = ['start', 'scenario', 'recording'] as const;

function overlay(under: CheckedOptions, over: CheckedOptions): CheckedOptions {
  const merged = { ...under, ...Object.fromEntries(Object.entries(over).filter(([, value]) => value !== undefined)) };
  if (under.levels) merged.levels = { ...under.levels, ...over.levels };
  if (under.ignores) merged.ignores = [...under.ignores, ...(over.ignores ?? [])];
  if (under.thresholds) {
    const ids = AUDIT_IDS.filter((id) => under.thresholds?.[id] ?? over.thresholds?.[id]);
    merged.thresholds = Object.fromEntries(
      ids.map((id) => [id, { ...under.thresholds?.[id], ...over.thresholds?.[id] }]),
    );
  }
  if (WAYS_IN.some((key) => over[key])) for (const key of WAYS_IN) if (!over[key]) delete merged[key];
  return merged;
}

/** Later layers win, key by key; thresholds and levels are merged by name, and ignores add up. */
export const mergeOptions = (...layers: CheckedOptions[]): CheckedOptions => layers.reduce(overlay, {});
