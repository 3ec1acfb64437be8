import { definitionAt, nameOf, nodesAt } from '../../analysis/code-names.ts';
import { readUses, type Uses } from '../../analysis/heap/declarations.ts';
import { type Program, parseFile } from '../../analysis/syntax.ts';
import { memoize } from '../../model/memoize.ts';
import type { CallFrame, SourceSite } from '../../model/source.ts';
import type { GatherContext } from '../gatherer.ts';

/** A file this large is a bundle or an engine. */
export const BUNDLE_LENGTH = 200_000;
/** A minifier's names are no longer. */
const MINIFIED_LENGTH = 3;

/** Reads the page's code for one explanation of a leak. It parses each file once, and a large one only if it must. */
export class GameCode {
  readonly #programsOf = memoize(parseFile);
  readonly #usesOf = memoize(readUses);

  constructor(readonly context: GatherContext) {}

  /** The file of the game's author at a frame. A bundle without a source map is none. */
  async authored(frame: CallFrame): Promise<{ site: SourceSite; text: string; programs: Program[] } | undefined> {
    const { site, text = '' } = (await this.context.original(frame)) ?? {};
    return site?.owner === 'game' && text.length < BUNDLE_LENGTH
      ? { site, text, programs: this.#programsOf(text) }
      : undefined;
  }

  /** How a script, as it ran, uses names. Undefined if it does not have that one. */
  async usesWith(url: string, name: string): Promise<Uses | undefined> {
    const text = await this.context.sourceText(url);
    return text?.includes(name) ? this.#usesOf(text) : undefined;
  }

  /** What a script, as it ran, calls the function at a frame. */
  async functionName(frame: CallFrame): Promise<string | undefined> {
    if (frame.functionName) return frame.functionName;
    const text = (await this.context.sourceText(frame.url)) ?? '';
    return text.length < BUNDLE_LENGTH ? definitionAt(this.#programsOf(text), frame)?.name : undefined;
  }

  /** The author's name for a function or a class that is written at a frame. */
  async definitionName(name: string, frame: CallFrame | undefined): Promise<string> {
    const mapped = name && name.length <= MINIFIED_LENGTH ? await this.#mapped(frame) : undefined;
    return (mapped && definitionAt(this.#programsOf(mapped.text), mapped.site)?.name) ?? name;
  }

  /** The author's name for a variable that is declared at a frame. */
  async variableName(name: string, frame: CallFrame | undefined): Promise<string> {
    const mapped = await this.#mapped(frame);
    const line = mapped?.site.frame.find(({ line }) => line === mapped.site.line)?.text;
    if (!mapped || (name.length > MINIFIED_LENGTH && line?.includes(name))) return name;
    return nameOf(nodesAt(this.#programsOf(mapped.text), mapped.site).at(-1)) ?? name;
  }

  async #mapped(frame: CallFrame | undefined): ReturnType<GatherContext['original']> {
    const original = frame && (await this.context.original(frame));
    return frame && original?.text !== (await this.context.sourceText(frame.url)) ? original : undefined;
  }
}
