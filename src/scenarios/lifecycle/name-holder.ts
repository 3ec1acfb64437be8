import { additionsTo, declarationsOf, nearest } from '../../analysis/heap/declarations.ts';
import type { Pile } from '../../analysis/heap/piles.ts';
import type { Holder } from '../../model/recordings/upkeep.ts';
import { type CallFrame, likeliestSite, type Position, type SourceSite } from '../../model/source.ts';
import type { Studio } from '../scenario.ts';
import { bundledEngine, locateLeak } from './bundled-engines.ts';

type PathStep = Pile['path'][number];

const MAX_CLASS_LENGTH = 40;

const isNamed = (step: PathStep | undefined): step is PathStep =>
  step?.kind === 'variable' || step?.kind === 'property';

function stepText({ kind, name }: PathStep, index: number): string {
  if (kind === 'property') return `${index === 0 ? 'window' : ''}.${name}`;
  if (kind === 'function') return name && name !== 'native_bind' ? `${name}()` : 'its callback';
  return kind === 'item' ? '[…]' : name;
}

/** `cache`, `.levels` and `[…]` read better as one expression. */
function pathText(path: PathStep[]): string[] {
  const lines: string[] = [];
  for (const text of path.map(stepText)) {
    const joins = /^[.[]/.test(text) && /^\S*[\w$\]]$/.test(lines.at(-1) ?? '');
    lines.push(joins ? `${lines.pop()}${text}` : text);
  }
  return lines;
}

/** A plain object's class is the list of its keys. */
const classText = (name: string): string =>
  name.length > MAX_CLASS_LENGTH
    ? `${name.slice(0, MAX_CLASS_LENGTH).replace(/,[^,]*$/, '')}, …}`
    : name.replace(/^\((.*)\)$/, '$1');

/** The name that a source map gives a minified variable. */
function nameAt({ frame, line, column }: SourceSite): string | undefined {
  const text = frame.find((entry) => entry.line === line)?.text ?? '';
  const isDeclared = /\b(?:var|let|const|class)\s+$/.test(text.slice(0, column - 1));
  return isDeclared ? /^[\w$]+/.exec(text.slice(column - 1))?.[0] : undefined;
}

/** Finds a pile's variable and the line that adds to it in the page's scripts. A snapshot gives their names alone. */
export async function nameHolder(studio: Studio, pile: Pile, scriptUrls: string[]): Promise<Holder> {
  const { near, callback } = pile;
  const [first, ...rest] = pile.path;
  const container = pile.path.findLast(isNamed);

  async function search(pick: (text: string, url: string) => Position | undefined): Promise<CallFrame | undefined> {
    for (const url of new Set([...(near ? [near.url] : []), ...scriptUrls])) {
      const position = pick((await studio.sourceText(url)) ?? '', url);
      if (position) return { url, ...position };
    }
    return undefined;
  }
  const only = (positions: Position[]) => (positions.length === 1 ? positions[0] : undefined);
  const frames = [
    container && (await search((text) => only(additionsTo(text, container.name)))),
    isNamed(first)
      ? await search((text, url) => nearest(declarationsOf(text, first.name), url === near?.url ? near : undefined))
      : undefined,
    callback,
  ];
  const [added, declaration, written] = await Promise.all(frames.map((frame) => frame && locateLeak(studio, [frame])));
  // Another owner's line of the same name is a coincidence.
  const sites = [added?.owner === (declaration ?? added)?.owner ? added : undefined, declaration, written];
  const source = likeliestSite(sites);
  const frame = frames[sites.indexOf(source)];

  const path = pathText(first ? [{ ...first, name: (declaration && nameAt(declaration)) ?? first.name }, ...rest] : []);
  const contents = pile.contents.map(classText);
  // A callback is small; what matters is what its scope keeps.
  const kept =
    pile.className === 'Function' ? contents.find((name) => !/^(Function|number|Array)$/.test(name)) : undefined;
  const className = kept ?? classText(pile.className);
  return {
    className,
    contents,
    bytesPerRound: pile.bytesPerRound,
    path: [...path, className],
    name: path[0]?.replace(/\[…\]$/, '') ?? 'the browser',
    source,
    declaration: declaration === source ? undefined : declaration,
    bundledWith: frame && (await bundledEngine(studio, frame, source)),
  };
}
