import { additionsTo, declarationsOf, nearest, type Position } from '../../analysis/heap/declarations.ts';
import { takeInventory } from '../../analysis/heap/inventory.ts';
import { findPiles, type Pile } from '../../analysis/heap/piles.ts';
import { Place } from '../../analysis/heap/places.ts';
import { type Isolate, type Survivors, sampleSurvivors, takeSnapshot } from '../../browser/heap.ts';
import { RUNTIME_URL } from '../../model/page-api.ts';
import type { Holder } from '../../model/recordings/upkeep.ts';
import type { SourceSite } from '../../model/source.ts';
import type { Studio } from '../scenario.ts';

/** Rounds between the two looks at the heap: enough to tell what grows in each from what was made once. */
export const EXPLAIN_ROUNDS = 3;
/** Above this, reading a snapshot would take more time and memory than an audit has. */
const SNAPSHOT_LIMIT_BYTES = 80e6;
const MAX_HOLDERS = 12;
/** Small enough for a detached canvas, whose pixels lie outside the heap. */
const MIN_PILE_BYTES = 100;

export interface GrowingHeap {
  isolate: Isolate;
  scriptBytes: number;
  /** Its growth a round. */
  stepBytes: number;
}

/** Whether it will be small enough for a snapshot after that many more rounds. */
export const fitsSnapshots = ({ scriptBytes, stepBytes }: GrowingHeap, rounds: number): boolean =>
  scriptBytes + rounds * stepBytes <= SNAPSHOT_LIMIT_BYTES;

/** Plays the rounds between the two looks and says how many they were; 0 calls the second look off. */
export type Interval = () => Promise<number>;

function stepText({ kind, name }: Pile['path'][number], index: number): string {
  if (kind === 'property') return `${index === 0 ? 'window' : ''}.${name}`;
  if (kind === 'function') return name === 'native_bind' ? 'a bound function' : name ? `${name}()` : 'a function';
  return kind === 'item' ? '[…]' : name;
}

/** `cache`, `.levels` and `[…]` read better as one expression. */
function pathText(path: Pile['path']): string[] {
  const lines: string[] = [];
  for (const text of path.map(stepText)) {
    const joins = /^[.[]/.test(text) && /^\S*[\w$\]]$/.test(lines.at(-1) ?? '');
    lines.push(joins ? `${lines.pop()}${text}` : text);
  }
  return lines;
}

/** The name that a source map gives a minified variable. */
function nameAt({ frame, line, column }: SourceSite): string | undefined {
  const text = frame.find((entry) => entry.line === line)?.text ?? '';
  return /(?:\b(?:var|let|const|class)\s+|,\s*)$/.test(text.slice(0, column - 1))
    ? /^[\w$]+/.exec(text.slice(column - 1))?.[0]
    : undefined;
}

async function holderOf(studio: Studio, pile: Pile, scriptUrls: string[]): Promise<Holder> {
  const { className, contents, bytesPerRound, near, callback } = pile;
  const [first, ...rest] = pile.path;
  const isNamed = first?.kind === 'variable' || first?.kind === 'property';

  async function find(pick: (text: string, url: string) => Position | undefined): Promise<SourceSite | undefined> {
    for (const url of new Set([...(near ? [near.url] : []), ...scriptUrls])) {
      const position = pick((await studio.sourceText(url)) ?? '', url);
      if (position) return studio.locate([{ url, ...position }]);
    }
    return undefined;
  }

  const declaration = isNamed
    ? await find((text, url) => nearest(declarationsOf(text, first.name), url === near?.url ? near : undefined))
    : undefined;
  const container = pile.path.findLast(({ kind }) => kind === 'variable' || kind === 'property');
  const addition =
    container &&
    (await find((text) => {
      const [only, another] = additionsTo(text, container.name);
      return another ? undefined : only;
    }));
  const written = callback && (await studio.locate([callback]));
  const sites = [addition?.owner === (declaration ?? addition)?.owner ? addition : undefined, declaration, written];
  const source = sites.find((site) => site?.owner === 'game') ?? sites.find(Boolean);
  const named = first && { ...first, name: (declaration && nameAt(declaration)) ?? first.name };
  const path = pathText(named ? [named, ...rest] : []);
  return {
    className,
    contents,
    bytesPerRound,
    path: pile.path.at(-1)?.kind === 'function' ? [...path, ...contents.slice(0, 1)] : [...path, className],
    name: (isNamed ? path[0]?.replace(/\[…\]$/, '') : path.slice(0, 2).join(': ')) ?? 'the browser',
    source,
    ...(declaration !== source && { declaration }),
    ...(source?.owner === 'engine' && { engine: source.engine ?? 'a library' }),
  };
}

async function bySnapshots(studio: Studio, isolate: Isolate, interval: Interval): Promise<Holder[] | undefined> {
  const root = new Place('root', '');
  const before = takeInventory(await takeSnapshot(isolate), root);
  const rounds = await interval();
  if (rounds === 0) return undefined;
  const after = takeInventory(await takeSnapshot(isolate), root);
  const piles = findPiles(root, before, after, rounds, MIN_PILE_BYTES).slice(0, MAX_HOLDERS);
  return Promise.all(piles.map((pile) => holderOf(studio, pile, after.scriptUrls)));
}

/** Names the functions whose allocations survive. */
function bySampling(studio: Studio, isolate: Isolate, interval: Interval): Promise<Holder[] | undefined> {
  return sampleSurvivors(isolate, async (read) => {
    const rounds = await interval();
    if (rounds === 0) return undefined;
    const sites = new Map<string, Survivors>();
    for (const { stack, bytes } of await read()) {
      if (stack[0] === undefined || stack[0].url === RUNTIME_URL) continue;
      const key = JSON.stringify(stack[0]);
      sites.set(key, { stack: sites.get(key)?.stack ?? stack, bytes: (sites.get(key)?.bytes ?? 0) + bytes });
    }
    const largest = [...sites.values()].sort((a, b) => b.bytes - a.bytes).slice(0, MAX_HOLDERS);
    return Promise.all(
      largest
        .filter(({ bytes }) => bytes > (largest[0]?.bytes ?? 0) / 10)
        .map(async ({ stack, bytes }) => ({
          className: 'Object',
          contents: [],
          bytesPerRound: Math.round(bytes / rounds),
          path: [],
          name: `what ${stack[0]?.functionName || 'a function'}() makes`,
          source: await studio.locate(stack),
        })),
    );
  });
}

/** Plays a few more rounds to find what holds the growth. Undefined when they could not be played. */
export function explainGrowth(studio: Studio, heap: GrowingHeap, interval: Interval): Promise<Holder[] | undefined> {
  return (fitsSnapshots(heap, EXPLAIN_ROUNDS) ? bySnapshots : bySampling)(studio, heap.isolate, interval);
}
