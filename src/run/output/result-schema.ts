import * as z from 'zod';
import { AUDIT_IDS } from '../../model/audit-id.ts';
import type { Result } from '../../model/result.ts';

const auditId = z.enum(AUDIT_IDS);
const overall = z.enum(['pass', 'warn', 'fail', 'inconclusive', 'error']);
const text = (about: string) => z.string().describe(about);

const site = z
  .object({
    file: text("From the game's root for its own files, else a URL."),
    line: z.number(),
    column: z.number(),
    functionName: z.string().optional(),
    owner: z.enum(['game', 'engine']),
    engine: z.string().optional(),
    frame: z.array(z.object({ line: z.number(), text: z.string() })).describe('The lines around the site.'),
  })
  .meta({ id: 'SourceSite' });

const part = z.object({
  id: text("Stays the same when lines move or a bundle's hash changes."),
  kind: z.string(),
  level: z.enum(['fail', 'warn']),
  message: z.string(),
  measured: z.string(),
  expected: z.string(),
  magnitude: z.number().describe('How bad it is; larger is worse.').optional(),
  magnitudes: z.record(z.string(), z.number()).describe('The same at each rate.').optional(),
  entity: z.string().optional(),
  appearance: text("What the entity looks like, where it goes by a name from the game's code.").optional(),
  source: site.optional(),
  certainty: z
    .enum(['proven', 'likely'])
    .describe('Proven: the fault went when the changes were made in the running game.')
    .optional(),
  changes: z
    .array(z.object({ source: site, before: z.string(), after: z.string().optional() }))
    .describe('Every statement that must change.')
    .optional(),
  related: z.array(z.object({ label: z.string(), source: site })).optional(),
  retainers: z.array(z.string()).describe('From a root down to the retained object.').optional(),
  fix: z.string(),
  reproduce: text('A POSIX shell command.'),
  accepted: text('Why it does not count. Absent when it does.').optional(),
});

const finding = part
  .extend({
    parts: z.array(part).describe('The findings that this one causes. Baselines and ignores apply to each.').optional(),
  })
  .meta({ id: 'Finding' });

const coverage = z
  .object({
    playedMs: z.number().describe('Game time in play.').optional(),
    controls: z.array(z.string()).describe('The controls that were used, in --start form.').optional(),
    unusedControls: z.array(z.string()).describe('Those whose action could not be compared.').optional(),
    signals: z.number().describe('How many quantities were compared.').optional(),
    codeShare: z.number().describe("The share of the game's own JavaScript that ran.").optional(),
    cut: z.array(z.string()).describe('What was left out, by the time limit or for another reason.'),
  })
  .describe('What the audit compared, and what it could not.');

const exhibit = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('table'),
    title: z.string(),
    columns: z.array(z.string()),
    rows: z.array(z.array(z.string())),
    looks: z.array(z.string()).describe('The appearance of the entity in each row.').optional(),
    note: z.string().optional(),
    headline: z.boolean().optional(),
  }),
  z.object({
    type: z.literal('chart'),
    title: z.string(),
    xLabel: z.string(),
    yLabel: z.string(),
    yUnit: z.enum(['px', 'bytes', 'count', 'ms']),
    series: z.array(z.object({ label: z.string(), x: z.array(z.number()), y: z.array(z.number()) })),
    headline: z.boolean().optional(),
  }),
  z.object({
    type: z.literal('timeline'),
    title: z.string(),
    events: z.array(
      z.object({ atMs: z.number(), untilMs: z.number().optional(), label: z.string(), fault: z.boolean().optional() }),
    ),
  }),
]);

const outcomes = z.array(z.object({ id: auditId, before: z.string(), after: z.string() }));

const result = z
  .object({
    schemaVersion: z.literal(1),
    target: z.string(),
    name: z.string(),
    title: z.string().optional(),
    verdict: overall,
    error: text('Why nothing could be measured.').optional(),
    audits: z.array(
      z.object({
        id: auditId,
        question: z.string(),
        verdict: z.enum([...overall.options, 'skipped']),
        countsAs: overall.describe("What this verdict means for the game's."),
        summary: z.string(),
        findings: z.array(finding),
        coverage: coverage.optional(),
        metrics: z.record(z.string(), z.unknown()),
        exhibits: z.array(exhibit),
      }),
    ),
    play: z.object({ start: z.string(), found: z.boolean(), exercised: z.array(z.string()) }).optional(),
    screens: z
      .array(z.object({ title: z.string(), start: z.string(), tried: z.array(z.string()), command: z.string() }))
      .describe('Where the driver got to, when play was not reached.')
      .optional(),
    fix: z
      .object({
        script: z.string(),
        fileName: z.string(),
        tag: z.string(),
        cost: z.string(),
        audits: outcomes,
      })
      .optional(),
    patch: z.object({ diff: text('As git apply takes it.'), fileName: z.string(), audits: outcomes }).optional(),
    profile: text("In a batch: the portal's profile.").optional(),
    auditedAt: text('In a batch: when the audit ended, in ISO 8601.').optional(),
    notes: z.array(z.string()),
    cost: z.object({ wallMs: z.number(), simulatedMs: z.number(), frames: z.number(), loads: z.number().optional() }),
  })
  .meta({ id: 'Result' }) satisfies z.ZodType<Result>;

/** What `--json` prints. schemas/result.schema.json is made from it. */
export const outputSchema = z.union([result, z.object({ schemaVersion: z.literal(1), results: z.array(result) })]);
