import {
  FlattenMap,
  isIgnored,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  sourceContentFor,
  type TraceMap,
} from '@jridgewell/trace-mapping';
import { ownerOf } from '../../analysis/ownership.ts';
import { siteIn } from '../../analysis/site.ts';
import { parseStack } from '../../analysis/stack.ts';
import { parseCode, walk } from '../../analysis/syntax.ts';
import type { Network } from '../../browser/network.ts';
import { memoize } from '../../model/memoize.ts';
import type { CallFrame, Position, SourceSite } from '../../model/source.ts';
import { type Bundle, type Served, scriptPath, sourcePath } from './source-paths.ts';

type Files = Pick<Network, 'text' | 'scripts'>;

interface MappedBundle extends Bundle {
  map: TraceMap;
  pathOf(source: string): string;
}

interface Origin {
  site: SourceSite;
  text: string | undefined;
  /** The script has a map, which gives this code no author: the bundler wrote it. */
  isGenerated?: boolean;
}

/** A line's first mapping may begin after what is asked for, as after an indent or a keyword that the bundler added. */
function mappedPlace(map: TraceMap, { line, column }: Position): ReturnType<typeof originalPositionFor> {
  const needle = { line, column: Math.max(0, column - 1) };
  const before = originalPositionFor(map, needle);
  return before.source === null ? originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND }) : before;
}

/** The value of the last `//# name=value` comment, which is the one that a browser goes by. */
function directive(text: string, name: 'sourceURL' | 'sourceMappingURL'): string | undefined {
  const at = text.lastIndexOf(`${name}=`);
  return /^\/\/[#@] $/.test(text.slice(at - 4, at)) ? /^\S+/.exec(text.slice(at + name.length + 1))?.[0] : undefined;
}

/** In development, webpack keeps each module in a string for `eval`, which ends with the module's name. */
function evaluatedModules(bundle: string): Map<string | undefined, string> {
  const modules = new Map<string | undefined, string>();
  const program = bundle.includes('sourceURL=webpack') ? parseCode(bundle) : undefined;
  if (!program) return modules;
  walk(program, (node) => {
    if (node.type === 'StringLiteral') modules.set(directive(node.value, 'sourceURL'), node.value);
  });
  return modules;
}

/** The game's scripts and source maps, each fetched once. */
export class Sources {
  /** A script as the browser ran it. */
  readonly text: (url: string) => Promise<string | undefined>;
  readonly #bundle = memoize((url) => this.#loadBundle(url).catch(() => undefined));
  readonly #modules = memoize(async (url) => evaluatedModules((await this.text(url)) ?? ''));
  readonly #files: Files;
  readonly #site: Omit<Served, 'scripts'>;

  constructor(files: Files, pageUrl: string, baseUrl?: string) {
    this.#files = files;
    this.#site = { pageUrl, baseUrl };
    this.text = memoize((url) => (url.startsWith('webpack') ? this.#evaluated(url) : files.text(url)));
  }

  /** The innermost frame that the game's author wrote, else the innermost of all. */
  async locate(stack: string | CallFrame[]): Promise<SourceSite | undefined> {
    let innermost: SourceSite | undefined;
    for (const frame of parseStack(stack)) {
      const { site, isGenerated } = await this.#originOf(frame);
      if (site.owner === 'game' && !isGenerated) return site;
      innermost ??= site;
    }
    return innermost;
  }

  /** The site of exactly this frame, and the whole text of the author's file there. */
  async original(frame: CallFrame): Promise<{ site: SourceSite; text: string } | undefined> {
    const { site, text } = await this.#originOf(frame);
    return text === undefined ? undefined : { site, text };
  }

  /** Tells cheaply whether a place in a script is the game's own code. Undefined when no part of the script is. */
  async ownCode(url: string): Promise<((position: Position) => boolean) | undefined> {
    const bundle = await this.#bundle(url);
    if (!bundle) return ownerOf(scriptPath(url, this.#served)).owner === 'game' ? () => true : undefined;
    const { map, pathOf } = bundle;
    const own = new Set<string | null>(
      map.resolvedSources.filter((source) => !isIgnored(map, source) && ownerOf(pathOf(source)).owner === 'game'),
    );
    return own.size > 0 ? (position) => own.has(mappedPlace(map, position).source) : undefined;
  }

  get #served(): Served {
    return { ...this.#site, scripts: this.#files.scripts() };
  }

  async #evaluated(url: string): Promise<string | undefined> {
    for (const script of this.#served.scripts) {
      const code = (await this.#modules(script)).get(url);
      if (code) return code;
    }
    return undefined;
  }

  async #loadBundle(url: string): Promise<MappedBundle | undefined> {
    const text = (await this.text(url)) ?? '';
    const reference = directive(text, 'sourceMappingURL');
    if (!reference) return undefined;
    const address = new URL(reference, url).href;
    const json = await this.#files.text(address);
    if (!json) return undefined;
    const bundle = { url, text, mapUrl: address.startsWith('data:') ? url : address };
    // The format lets a server put a line in front that keeps the map from running as a script.
    const map = new FlattenMap(json.replace(/^\uFEFF?(\)\]\}'.*)?/, ''));
    return { ...bundle, map, pathOf: memoize((source) => sourcePath(source, bundle, this.#served)) };
  }

  async #originOf(frame: CallFrame): Promise<Origin> {
    const bundle = await this.#bundle(frame.url);
    const mapped = bundle && frame.line > 0 ? await this.#throughMap(bundle, frame) : undefined;
    if (mapped) return mapped;
    const text = await this.text(frame.url);
    const site = { ...siteIn(scriptPath(frame.url, this.#served), frame, text), functionName: frame.functionName };
    return { site, text, isGenerated: !!bundle };
  }

  async #throughMap({ map, mapUrl, pathOf }: MappedBundle, frame: CallFrame): Promise<Origin | undefined> {
    const place = mappedPlace(map, frame);
    if (place.source === null) return undefined;
    const text = sourceContentFor(map, place.source) ?? (await this.#servedSource(place.source, mapUrl));
    const site = siteIn(pathOf(place.source), { line: place.line, column: place.column + 1 }, text);
    return { site: isIgnored(map, place.source) ? { ...site, owner: 'engine' } : site, text };
  }

  /** A file whose text its map leaves out. */
  async #servedSource(source: string, mapUrl: string): Promise<string | undefined> {
    const url = URL.canParse(source, mapUrl) ? new URL(source, mapUrl).href : '';
    return url.startsWith('http') ? this.text(url) : undefined;
  }
}
