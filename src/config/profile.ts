import * as z from 'zod';
import { readJson } from '../files/files.ts';
import { AuditError } from '../model/errors.ts';
import type { PortalProfile, RuleId } from '../model/portal-profile.ts';
import { check, closed, placeIn } from './options.ts';
import crazygames from './profiles/crazygames.json' with { type: 'json' };
import facebook from './profiles/facebook.json' with { type: 'json' };
import itch from './profiles/itch.json' with { type: 'json' };
import poki from './profiles/poki.json' with { type: 'json' };
import yandex from './profiles/yandex.json' with { type: 'json' };
import youtube from './profiles/youtube.json' with { type: 'json' };
import { suggest } from './suggest.ts';

const BUILT_IN = new Map<string, unknown>(Object.entries({ crazygames, facebook, itch, poki, yandex, youtube }));

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

const amount = z.number({ error: 'Give a number.' }).positive('Give a number above 0.');
const side = z.int().min(100).max(4096);

const RULES = {
  maxFiles: amount,
  maxTotalBytes: amount,
  maxFileBytes: amount,
  maxPathLength: amount,
  fileNamePattern: z.string().refine(isPattern, 'Give a regular expression.'),
  rootFiles: z.array(z.string()),
  readySignal: z.string(),
  maxInitialBytes: amount,
  advisedInitialBytes: amount,
  maxHeapBytes: amount,
  relativePaths: z.boolean(),
  exactCase: z.boolean(),
  outsideHosts: z.array(z.string().toLowerCase()),
  fitsViewport: closed({ width: side, height: side }),
  bootsAtZeroSize: z.boolean(),
  stopsOnPause: z.boolean(),
  noVisibilityApi: z.boolean(),
  sameAtEveryRate: z.boolean(),
  silentWhenHidden: z.boolean(),
  survivesTabSwitch: z.boolean(),
} satisfies Record<RuleId, z.ZodType>;

const profileSchema = closed({
  title: z.string({ error: "Give the portal's name." }),
  source: z.string({ error: 'Say where the rules are written.' }),
  date: z.string({ error: 'Say when the rules were read, such as "2026-12".' }),
  rules: closed(RULES)
    .partial()
    .refine((rules) => Object.values(rules).some(Boolean), 'Give at least one rule.'),
  warnOnly: z.array(z.enum(Object.keys(RULES) as RuleId[])).default([]),
  manual: z.array(z.string()).default([]),
});

/** A built-in profile by name, or the user's own from a JSON file. */
export async function loadProfile(name: string): Promise<PortalProfile> {
  const builtIn = BUILT_IN.get(name.toLowerCase().replace(/\.io$/, ''));
  if (!builtIn && !/[./\\]/.test(name)) {
    throw new AuditError('usage', `--profile: "${name}" is unknown. ${suggest(name, [...BUILT_IN.keys()])}`);
  }
  const written = builtIn ?? (await readJson(name, 'profile'));
  return { name, ...check(profileSchema, written, placeIn(name)) };
}
