import type { PageErrors, ThrownError } from '../model/recordings/page-errors.ts';
import type { Fault } from '../model/result.ts';
import { conclude, defineAudit, verdictOf } from './audit.ts';
import { notReached } from './unplayed.ts';

type FailedRequest = PageErrors['requests'][number];

const FILE_TYPES = new Set(['Document', 'Script', 'Stylesheet', 'Image', 'Media', 'Font']);
/** The browser's refusals, which depend on the player's settings and not on the game. */
const REFUSAL = /^(NotAllowedError|AbortError|WrongDocumentError)|pointer lock|fullscreen/i;
const FAILED_FETCH = /Failed to fetch|Network ?Error/i;
/** Mistakes in code. Their messages quote the game's own names, which may hold any of the words above. */
const MISTAKE =
  /^ReferenceError|is not (a function|a constructor|iterable)|Cannot (read|set|destructure) propert|Illegal invocation/;

/** A fetch counts when it names a file, and not a service such as analytics or scores. */
function isMissingFile({ url, type, outcome, reason }: FailedRequest, origin: string): boolean {
  const { origin: from, pathname } = new URL(url);
  if (outcome === 'blocked' || reason === 'cancelled' || pathname.endsWith('/favicon.ico')) return false;
  // Another site's script may be a library, but its images and requests are mostly trackers.
  if (from !== origin) return type === 'Script' && reason === undefined;
  return FILE_TYPES.has(type) || /\.(?!php)\w{2,5}$/.test(pathname);
}

export const MAX_QUOTED = 200;

/** The error that a finding's message quotes. Baselines keep messages, so this must read those of every version. */
export const thrownIn = (message: string): string | undefined =>
  /^(?:Play stops on|The game throws) (.*?)\.(?: It may come from .*)?$/s.exec(message)?.[1];

const quoted = (message: string): string | undefined => message.split('\n')[0]?.slice(0, MAX_QUOTED).replace(/\.$/, '');

function errorFault({ message, count, source, stoppedPlay }: ThrownError, blocked: string | undefined): Fault {
  const excuse = blocked ? ` It may come from ${blocked}, which this run did not let the game load.` : '';
  const advice = source
    ? 'Fix the cause at this line.'
    : 'The error has no stack that leads to a line: open the game with the console showing, and pause on exceptions.';
  return {
    kind: stoppedPlay ? 'fatal-error' : 'uncaught-error',
    level: stoppedPlay && !blocked ? 'fail' : 'warn',
    message: `${stoppedPlay ? 'Play stops on' : 'The game throws'} ${quoted(message)}.${excuse}`,
    measured: `thrown ${count === 1 ? 'once' : `${count} times`}${stoppedPlay ? ', and nothing moved again' : ''}`,
    expected: 'no uncaught error',
    entity: message.split(':')[0]?.slice(0, 60),
    source,
    fix: `${advice} Requesting the next frame first keeps one bad frame from ending the loop.`,
  };
}

const missingFault = ({ url, status, reason }: FailedRequest, origin: string): Fault => {
  const name = url.replace(`${origin}/`, '').replace(/[?#].*/, '');
  return {
    kind: 'missing-file',
    level: 'warn',
    message: `The game asks for ${name}, which does not load.`,
    measured: status ? `HTTP ${status}` : (reason ?? 'no answer'),
    expected: 'HTTP 200',
    entity: name,
    fix: 'Ship the file or remove the reference. Check the case of its name: most servers tell a.png from A.png.',
  };
};

/** An error that a stand-in SDK caused is no finding, but what it cut short was not measured. */
function excuseFor(errors: ThrownError[], isUnplayed: boolean): { note: string; whyIncomplete?: string } {
  const caused = errors.filter(({ standIn }) => standIn);
  const error = caused.find(({ stoppedPlay }) => stoppedPlay) ?? caused[0];
  if (!error) return { note: '' };
  const told = `The stand-in SDK's answer to ${error.standIn} led to ${quoted(error.message)}, which is not held against the game.`;
  const whyIncomplete = `${told} Pass --no-sdk-stand-ins to play it with the real SDK.`;
  return { note: ` ${told}`, whyIncomplete: error.stoppedPlay || isUnplayed ? whyIncomplete : undefined };
}

export const errors = defineAudit({
  id: 'errors',
  question: 'Does it throw, or miss files?',
  needs: ['gameplay', 'pageErrors'],
  thresholds: {},
  judge({ gameplay, pageErrors: { errors, requests, origin, playedMs } }) {
    const blocked = requests.filter(({ outcome }) => outcome === 'blocked');
    const blockedScript = blocked.find(({ type }) => type === 'Script');
    const thrown = errors.filter(
      ({ message, stoppedPlay, standIn }) =>
        !standIn &&
        (stoppedPlay ||
          MISTAKE.test(message) ||
          !(REFUSAL.test(message) || (requests.length > 0 && FAILED_FETCH.test(message)))),
    );
    const missing = requests.filter((request) => isMissingFile(request, origin));
    const faults = [
      ...thrown
        .toSorted((a, b) => Number(b.stoppedPlay) - Number(a.stoppedPlay))
        .map((error) => errorFault(error, blockedScript && new URL(blockedScript.url).host)),
      ...missing.map((request) => missingFault(request, origin)),
    ];
    const metrics = { errors: thrown.length, missingFiles: missing.length, blockedRequests: blocked.length, playedMs };
    const unreached = gameplay.state === 'not-reached' ? notReached(gameplay) : undefined;
    const excuse = excuseFor(errors, !!unreached);
    if (excuse.whyIncomplete) return { ...conclude(faults, excuse.whyIncomplete, faults[0]?.message ?? ''), metrics };
    if (!faults[0])
      return {
        verdict: 'pass',
        summary: `No uncaught error and no missing file.${excuse.note}`,
        ...unreached,
        metrics,
      };
    const more = faults.length > 1 ? ` In all: ${thrown.length} thrown, ${missing.length} missing.` : '';
    const why = unreached ? ' That may be why gameplay was not reached.' : '';
    const whyIncomplete = unreached?.summary;
    return {
      verdict: verdictOf(faults),
      summary: faults[0].message + more + why + excuse.note,
      faults,
      whyIncomplete,
      metrics,
    };
  },
});
