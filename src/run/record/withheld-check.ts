import { buildsOnAnswer, explains, isCall, isSideService } from '../../analysis/needed-requests.ts';
import type { Network } from '../../browser/network.ts';
import type { Session } from '../../browser/session.ts';
import { withTrialAnswers } from '../../browser/trial-answers.ts';
import type { GatherContext } from '../../gather/gatherer.ts';
import { GATHERERS } from '../../gather/index.ts';
import type { ThrownError } from '../../model/recordings/page-errors.ts';
import type { RequestRecord } from '../../model/request.ts';
import type { Recordings, Trace } from '../../model/trace.ts';
import { type AnswerUse, addressOf, type WithheldRequest } from '../../model/withheld.ts';

/** How long the trial plays on for a call that other loads made later in the game. */
const LINGER_SECONDS = 20;
/** A game may not start without these, as it would without an image or a style. */
const VITAL_TYPES = ['Script', 'Document', 'WebSocket'];

const nameOf = ({ method, url }: WithheldRequest): string => `${method} ${addressOf(url)}`;

/** Finds out whether play needed a request that was blocked or answered here, by a load in which such calls succeed. */
export class WithheldCheck {
  readonly #context: GatherContext;
  readonly #network: Network;
  readonly #tried = new Set<string>();
  readonly #needed: WithheldRequest[] = [];
  #unchecked: WithheldRequest[] = [];
  /** What the game throws even when it has its answers. Absent unless it used one. */
  #ownErrors: string[] | undefined;

  constructor(context: GatherContext, network: Network) {
    this.#context = context;
    this.#network = network;
  }

  /** Tries the calls that have not been tried. With `errors` to explain, it also tries those of side services. */
  async run(errors: ThrownError[] = []): Promise<void> {
    const calls = this.#network.withheld().filter((request) => isCall(request) && !this.#tried.has(nameOf(request)));
    const suspects = calls.filter((request) => !isSideService(request));
    if (suspects.length === 0 && (calls.length === 0 || errors.length === 0)) return;
    this.#unchecked = suspects;
    const uses: AnswerUse[] = [];
    const { thrown, requests } = await this.#playWithAnswers(suspects, uses);
    this.#unchecked = [];
    for (const call of calls) this.#tried.add(nameOf(call));
    this.#needed.push(...suspects.filter((request) => buildsOnAnswer(request, uses, requests)));
    if (uses.some(({ kind }) => kind === 'read')) this.#ownErrors = thrown;
  }

  /** Records the gap, if there is one, and takes the errors that withholding caused out of the trace. */
  conclude({ recordings, gaps }: Trace): void {
    const { pageErrors } = recordings;
    const suspects = this.#network.withheld().filter((request) => !isSideService(request));
    const reason = this.#reasonForGap(recordings, suspects);
    if (reason) gaps?.push({ scenario: 'gameplay', reason });
    // A game's mounts can be measured without reaching play, but not without its level.
    if (reason && this.#needed.length > 0) gaps?.push({ scenario: 'entrance', reason });
    if (!pageErrors) return;
    const isCaused = ({ message }: ThrownError): boolean =>
      this.#ownErrors?.includes(message) === false ||
      (this.#needed.length > 0 && /^(Type|Syntax|Range)Error/.test(message)) ||
      (!!reason && suspects.some((request) => explains(request, message)));
    recordings.pageErrors = { ...pageErrors, errors: pageErrors.errors.filter((error) => !isCaused(error)) };
  }

  #reasonForGap({ gameplay, pageErrors }: Partial<Recordings>, suspects: WithheldRequest[]): string | undefined {
    const [needed] = this.#needed;
    if (needed) return `Play needs ${nameOf(needed)}, but ${needed.reason}.`;
    // What is thrown once and leaves the game running comes from the page around it.
    for (const { message } of pageErrors?.errors.filter(({ stoppedPlay, count }) => stoppedPlay || count > 1) ?? []) {
      const cause = suspects.find((request) => explains(request, message));
      if (cause) return `Play meets "${message.slice(0, 100)}". It may need ${nameOf(cause)}, but ${cause.reason}.`;
    }
    const lacked = suspects.findLast((request) => isCall(request) || VITAL_TYPES.includes(request.type));
    if (lacked && gameplay?.state === 'not-reached') {
      return `Gameplay was not reached. It may need ${nameOf(lacked)}, but ${lacked.reason}. If not, pass the steps that lead to it with --start.`;
    }
    const [unchecked] = this.#unchecked;
    return (
      unchecked &&
      `Play may need ${nameOf(unchecked)}, but ${unchecked.reason}. The load that would tell did not finish.`
    );
  }

  /** Plays as the recording of errors does, so that the errors of the two can be compared. */
  async #playWithAnswers(suspects: WithheldRequest[], uses: AnswerUse[]) {
    const context = this.#context;
    let requests: RequestRecord[] = [];
    async function linger(session: Session): Promise<void> {
      const wasMade = ({ url }: WithheldRequest): boolean =>
        session.traffic.requests.some((request) => addressOf(request.url) === addressOf(url));
      for (let second = 0; second < LINGER_SECONDS && !suspects.every(wasMade); second++) await session.advance(1000);
      await session.advance(100);
      requests = session.traffic.requests;
    }
    const { errors } = await GATHERERS.pageErrors({
      ...context,
      note() {},
      gap() {},
      play: (options, use) =>
        context.play({ ...options, ...withTrialAnswers(uses) }, async (session) => {
          const recording = await use(session);
          await linger(session);
          return recording;
        }),
    });
    return { thrown: errors.map(({ message }) => message), requests };
  }
}
