import type { GrowingPath } from '../../analysis/heap/growing-paths.ts';
import type { Retainer } from '../../model/recordings/memory-series.ts';
import { likeliestSite } from '../../model/source.ts';
import { bundledEngine, locateLeak } from './bundled-engines.ts';
import type { GameCode } from './game-code.ts';
import { findRetainerLines, isBookkeeping } from './retainer-lines.ts';

type PathStep = GrowingPath['path'][number];

const MAX_CLASS_LENGTH = 40;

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

/** Gives a growing path its lines, and the names that its author wrote. */
export async function nameRetainer(code: GameCode, growing: GrowingPath, scriptUrls: string[]): Promise<Retainer> {
  const { context } = code;
  const lines = await findRetainerLines(code, growing, scriptUrls);
  const frames = [lines.subscribed, lines.added, lines.declared, growing.callback];
  const [subscribed, added, declaration, written] = await Promise.all(
    frames.map((frame) => frame && locateLeak(context, [frame])),
  );
  // Another owner's line of the same name is a coincidence.
  const sites = [subscribed, added?.owner === (declaration ?? added)?.owner ? added : undefined, declaration, written];
  // With no line to go by, as when a server no longer has a script, the function that sees the variable tells whose it is.
  const near = growing.near && (await context.locate([growing.near]));
  const likeliest = likeliestSite(sites) ?? (near?.owner === 'engine' ? near : undefined);
  const isUncertain = !subscribed && added?.owner === 'engine' && likeliest?.owner === 'game';
  const source = isUncertain && (await isBookkeeping(code, growing, scriptUrls)) ? added : likeliest;
  const frame = frames[sites.indexOf(source)];

  const authorsName = async ({ kind, name, at }: PathStep): Promise<string> => {
    if (kind === 'variable') return code.variableName(name, lines.declared);
    return kind === 'function' ? code.definitionName(name, at) : name;
  };
  const steps = await Promise.all(growing.path.map(async (step) => ({ ...step, name: await authorsName(step) })));
  const path = pathText(steps);
  const authorsClass = async (name: string) =>
    classText(await code.definitionName(name, growing.constructors.get(name)));
  const contents = await Promise.all(growing.contents.map(authorsClass));
  // A callback is small; what matters is what its scope keeps.
  const kept =
    growing.className === 'Function' ? contents.find((name) => !/^(Function|number|Array)$/.test(name)) : undefined;
  const className = kept ?? (await authorsClass(growing.className));
  return {
    className,
    contents,
    bytesPerRound: growing.bytesPerRound,
    path: [...path, className],
    name: path[0]?.replace(/\[…\]$/, '') ?? 'the browser',
    source,
    isSubscription: subscribed && source === subscribed ? true : undefined,
    declaration: declaration === source ? undefined : declaration,
    bundledWith: frame && (await bundledEngine(context, frame, source)),
  };
}
