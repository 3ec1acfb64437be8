import { instrument } from '../../analysis/blame/instrument.ts';
import { findSites, type Site } from '../../analysis/blame/sites.ts';
import { startOf } from '../../analysis/code-names.ts';
import { parseCode, parsePage } from '../../analysis/syntax.ts';
import type { Session, SessionOptions } from '../../browser/session.ts';
import type { Remedy } from '../../model/calls/sites.ts';
import type { GatherContext } from '../gatherer.ts';
import type { Turn } from '../play-turns.ts';
import type { DocumentTallies } from './document-tallies.ts';

export interface ServedSite extends Site {
  url: string;
  text: string;
}

/** A script that is larger is mostly an engine, which would take seconds to instrument and then crawl. */
const MOST = { characters: 6e6, sites: 40_000 };

/** The game's own code with a hook at each site, for the loads of all experiments. */
export class InstrumentedCode {
  static readonly #ofTarget = new WeakMap<object, InstrumentedCode>();
  readonly sites: ServedSite[] = [];
  readonly #context: GatherContext;
  readonly #applied = new WeakMap<Session, { remedies: Remedy[]; documents: number }>();
  readonly #scripts = new Map<string, Promise<string | undefined>>();

  /** One for each game, since parsing a bundle takes seconds. */
  static of(context: GatherContext): InstrumentedCode {
    const code = InstrumentedCode.#ofTarget.get(context.target) ?? new InstrumentedCode(context);
    InstrumentedCode.#ofTarget.set(context.target, code);
    return code;
  }

  private constructor(context: GatherContext) {
    this.#context = context;
  }

  readonly options: SessionOptions = {
    hooks: true,
    rewrite: (url, text, kind) => {
      // A dev server may serve other text at the same address.
      const key = `${url} ${text}`;
      if (!this.#scripts.has(key)) this.#scripts.set(key, this.#instrument(url, text, kind === 'page'));
      return this.#scripts.get(key) as Promise<string | undefined>;
    },
  };

  async #instrument(url: string, text: string, isPage: boolean): Promise<string | undefined> {
    const isOwn = text.length <= MOST.characters && (await this.#context.ownCode(url));
    if (!isOwn) return undefined;
    const sites = (isPage ? parsePage(text) : [parseCode(text)])
      .flatMap((program) => (program ? findSites(program, text) : []))
      .filter(({ operand }) => isOwn(startOf(operand)));
    if (sites.length === 0 || sites.length > MOST.sites) return undefined;
    const firstId = this.sites.length;
    for (const site of sites) this.sites.push({ ...site, url, text });
    return instrument(text, sites, firstId);
  }

  async apply(session: Session, remedies: Remedy[]): Promise<void> {
    this.#applied.set(session, { remedies, documents: session.documents });
    await session.call('setRemedies', remedies, this.#context.settings.rates[0] as number);
  }

  /** The turn, played with these remedies. A new load or document has none until it is given them. */
  with(remedies: Remedy[], turn: Turn): Turn {
    return async (switcher) => {
      const { session } = switcher;
      const applied = this.#applied.get(session);
      if (applied?.remedies !== remedies || applied.documents !== session.documents)
        await this.apply(session, remedies);
      return turn(switcher);
    };
  }

  /** The turn, after which `tallies` is up to date. */
  tallying(tallies: DocumentTallies, turn: Turn): Turn {
    return async (switcher) => {
      await turn(switcher);
      await tallies.read(switcher.session);
    };
  }
}
