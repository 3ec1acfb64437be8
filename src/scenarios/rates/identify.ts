import { fieldBehind, fieldsBeside } from '../../analysis/rates/identify.ts';
import { parseStack } from '../../analysis/stack.ts';
import { sampleState } from '../../browser/closures.ts';
import type { Identity } from '../../model/recordings/rates.ts';
import { type CallFrame, positionAt, type SourceSite } from '../../model/source.ts';
import type { StateField } from '../../model/state-field.ts';
import type { Motion, Track } from '../../model/track.ts';
import type { Studio } from '../scenario.ts';
import type { Part } from './programme.ts';
import { runAt } from './run.ts';

const SAMPLES = 7;
const SAMPLED_MS = 1400;
const MAX_STATEMENTS = 8;

/** Things of one look that seemed wrong in a phase. */
export interface Suspect {
  look: string;
  phase: number;
  /** Which of them, in the baseline, where that is known. */
  tracks?: Track[];
}

/** Plays up to a phase, reading the game's numbers during it. */
export async function inspect(
  studio: Studio,
  rateHz: number,
  parts: Part[],
  seed: number,
): Promise<{ fields: StateField[]; motion: Motion | undefined }> {
  const last = parts.length - 1;
  const spanMs = Math.min(SAMPLED_MS, parts[last]?.durationMs ?? 0);
  let fields: StateField[] = [];
  const { motions } = await runAt(studio, {
    rateHz,
    parts,
    seed,
    cues: (session, phase) =>
      // The samples come closer together at first, since a jump or a shot is soon over.
      Array.from({ length: phase === last ? SAMPLES : 0 }, (_, order) => ({
        atMs: spanMs * (order / (SAMPLES - 1)) ** 1.4,
        act: () => sampleState(session),
      })),
    async finish(session) {
      fields = (await session.call('takeState')).flat();
    },
  });
  return { fields, motion: motions[last] };
}

/** Writes to a variable or to an item of a list cannot be trapped, so the loop's own scripts are searched for them. */
async function writesInText(studio: Studio, path: string, stack: string): Promise<CallFrame[][]> {
  const [, variable, list] =
    /^([\w$]+)$|([\w$]+)\[\d+\]$/.exec(path)?.map((name) => name?.replaceAll('$', '\\$')) ?? [];
  if (!variable && !list) return [];
  const target = list ? `(?<![\\w$])${list}\\[[^\\]\\n]*\\]` : `(?<![\\w$.])${variable}(?![\\w$])`;
  const write = new RegExp(`${target}\\s*([-+*]=|\\+\\+|--|=[^=;\\n]*${target})`, 'g');
  const urls = new Set(parseStack(stack).map(({ url }) => url));
  const found = await Promise.all(
    [...urls].map(async (url) => {
      const text = (await studio.sourceText(url)) ?? '';
      return [...text.matchAll(write)]
        .slice(0, MAX_STATEMENTS)
        .map(({ index }) => [{ url, ...positionAt(text, index) }]);
    }),
  );
  return found.flat();
}

/** Names the things of these looks, and finds the statements that move them. */
export async function identify(
  studio: Studio,
  suspects: Suspect[],
  { fields, motion }: Awaited<ReturnType<typeof inspect>>,
): Promise<Identity[]> {
  const identities = await Promise.all(
    suspects.map(async ({ look, tracks: suspected }): Promise<Identity[]> => {
      const alike = motion?.tracks.filter((track) => track.look === look) ?? [];
      const same = alike.filter(({ xs, ys }) =>
        suspected?.some((track) => track.xs[0] === xs[0] && track.ys[0] === ys[0]),
      );
      const tracks = same.length > 0 ? same : alike;
      const field = fieldBehind(tracks, fields, motion?.tracks ?? []);
      if (!field) return [];
      const own =
        field.writers.length > 0
          ? field.writers
          : await writesInText(studio, field.path, motion?.loops[0]?.stack ?? '');
      const stacks = [...own, ...fieldsBeside(field, fields).flatMap(({ writers }) => writers)];
      const sites = (await Promise.all(stacks.map((stack) => studio.locate(stack)))).filter(
        (site): site is SourceSite => !!site,
      );
      const statements = [
        ...new Map(sites.map((site) => [`${site.file}:${site.line}:${site.column}`, site])).values(),
      ].slice(0, MAX_STATEMENTS);
      return [
        {
          look,
          name: tracks[0]?.witness === 'hook' ? look : field.path.replace(/(\.transform)?\._?position\._/, '.'),
          statements,
        },
      ];
    }),
  );
  return identities.flat();
}
