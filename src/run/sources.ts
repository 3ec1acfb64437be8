import { unescape as decodePath } from 'node:querystring';
import { originalPositionFor, sourceContentFor, TraceMap } from '@jridgewell/trace-mapping';
import { ownerOf } from '../analysis/ownership.ts';
import { parseStack } from '../analysis/stack.ts';
import type { Network } from '../browser/network.ts';
import type { CallFrame, SourceSite } from '../model/source.ts';

const CONTEXT_LINES = 2;
const LINE_WIDTH = 120;

function memoize<T>(load: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, load(key));
    return known.get(key) as T;
  };
}

function codeFrame(text: string, line: number, column: number): SourceSite['frame'] {
  const lines = text.split(/\r?\n/, line + CONTEXT_LINES);
  const own = lines[line - 1] ?? '';
  if (own.length > LINE_WIDTH * 2) {
    const from = Math.max(0, column - 1 - LINE_WIDTH / 3);
    return [{ line, text: `${from > 0 ? '…' : ''}${own.slice(from, from + LINE_WIDTH)}…` }];
  }
  const first = Math.max(1, line - CONTEXT_LINES);
  return lines.slice(first - 1).map((each, index) => ({ line: first + index, text: each.slice(0, LINE_WIDTH * 2) }));
}

/** The game's scripts and source maps, each fetched once. */
export class Sources {
  readonly text: (url: string) => Promise<string | undefined>;
  readonly #map: (url: string) => Promise<TraceMap | undefined>;
  readonly #root: string;

  constructor(network: Network, targetUrl: string) {
    this.#root = `${new URL(targetUrl).origin}/`;
    this.text = memoize((url) => network.text(url));
    this.#map = memoize((url) => this.#loadMap(url).catch(() => undefined));
  }

  async locate(stack: string | CallFrame[]): Promise<SourceSite | undefined> {
    let inEngine: SourceSite | undefined;
    for (const frame of parseStack(stack)) {
      const site = await this.#siteOf(frame);
      if (site.owner === 'game') return site;
      inEngine ??= site;
    }
    return inEngine;
  }

  async #loadMap(url: string): Promise<TraceMap | undefined> {
    const text = (await this.text(url)) ?? '';
    const reference = /^\/\/[#@] sourceMappingURL=(\S+)/.exec(
      text.slice(text.lastIndexOf('sourceMappingURL=') - 4),
    )?.[1];
    if (!reference) return undefined;
    const mapUrl = new URL(reference, url).href;
    const inline = mapUrl.startsWith('data:');
    const json = inline ? await (await fetch(mapUrl)).text() : await this.text(mapUrl);
    return json ? new TraceMap(json, inline ? url : mapUrl) : undefined;
  }

  async #siteOf({ url, line, column, functionName }: CallFrame): Promise<SourceSite> {
    const map = await this.#map(url);
    const original = map && line > 0 ? originalPositionFor(map, { line, column: Math.max(0, column - 1) }) : undefined;
    const place = original?.source
      ? { url: original.source, line: original.line, column: original.column + 1 }
      : { url, line, column };
    const text = (map && original?.source && sourceContentFor(map, original.source)) || (await this.text(place.url));
    const file = this.#fileOf(place.url);
    return {
      file,
      line: place.line,
      column: place.column,
      functionName: original?.source ? undefined : functionName,
      ...ownerOf(file),
      frame: text ? codeFrame(text, place.line, place.column) : [],
    };
  }

  #fileOf(url: string): string {
    const bare = url.split(/[?#]/)[0] as string;
    if (!bare.startsWith(this.#root)) return bare.replace(/^webpack:\/\/[^/]*\/(\.\/)?/, '');
    const path = decodePath(bare.slice(this.#root.length));
    return path === '' || path.endsWith('/') ? `${path}index.html` : path;
  }
}
