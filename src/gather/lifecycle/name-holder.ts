import type { Pile } from '../../analysis/heap/piles.ts';
import type { Retainer } from '../../model/recordings/memory-series.ts';
import { likeliestSite } from '../../model/source.ts';
import { bundledEngine, locateLeak } from './bundled-engines.ts';
import type { GameCode } from './game-code.ts';
import { findHolderLines, isBookkeeping } from './holder-lines.ts';

type PathStep = Pile['path'][number];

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

/** Gives a pile its lines, and the names that its author wrote. */
export async function nameHolder(code: GameCode, pile: Pile, scriptUrls: string[]): Promise<Retainer> {
  const { context } = code;
  const lines = await findHolderLines(code, pile, scriptUrls);
  const frames = [lines.subscribed, lines.added, lines.declared, pile.callback];
  const [subscribed, added, declaration, written] = await Promise.all(
    frames.map((frame) => frame && locateLeak(context, [frame])),
  );
  // Another owner's line of the same name is a coincidence.
  const sites = [subscribed, added?.owner === (declaration ?? added)?.owner ? added : undefined, declaration, written];
  // With no line to go by, as when a server no longer has a script, the function that sees the variable tells whose it is.
  const near = pile.near && (await context.locate([pile.near]));
  const likeliest = likeliestSite(sites) ?? (near?.owner === 'engine' ? near : undefined);
  const isInDoubt = !subscribed && added?.owner === 'engine' && likeliest?.owner === 'game';
  const source = isInDoubt && (await isBookkeeping(code, pile, scriptUrls)) ? added : likeliest;
  const frame = frames[sites.indexOf(source)];

  const authorsName = async ({ kind, name, at }: PathStep): Promise<string> => {
    if (kind === 'variable') return code.variableName(name, lines.declared);
    return kind === 'function' ? code.definitionName(name, at) : name;
  };
  const steps = await Promise.all(pile.path.map(async (step) => ({ ...step, name: await authorsName(step) })));
  const path = pathText(steps);
  const authorsClass = async (name: string) => classText(await code.definitionName(name, pile.constructors.get(name)));
  const contents = await Promise.all(pile.contents.map(authorsClass));
  // A callback is small; what matters is what its scope keeps.
  const kept =
    pile.className === 'Function' ? contents.find((name) => !/^(Function|number|Array)$/.test(name)) : undefined;
  const className = kept ?? (await authorsClass(pile.className));
  return {
    className,
    contents,
    bytesPerRound: pile.bytesPerRound,
    path: [...path, className],
    name: path[0]?.replace(/\[…\]$/, '') ?? 'the browser',
    source,
    isSubscription: subscribed && source === subscribed ? true : undefined,
    declaration: declaration === source ? undefined : declaration,
    bundledWith: frame && (await bundledEngine(context, frame, source)),
  };
}
