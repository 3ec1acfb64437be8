import { formatBytes } from '../../model/format.ts';
import { VISIBILITY_SIGNAL } from '../../model/portal-profile.ts';
import {
  type Checked,
  type Checks,
  checked,
  ifPlayed,
  noneOf,
  type PortalEvidence,
  unmeasured,
  whyUnplayed,
} from './rule.ts';

const NO_STAND_INS = 'needs the stand-in SDKs';
/** Rounding, and a border or two. */
const OVERFLOW_TOLERANCE_PX = 8;

const signalOf = ({ visit }: PortalEvidence, wanted: string | undefined) =>
  visit.signals.find(({ name }) => name === wanted);

/** Why a game that does call Yandex's SDK may not have reached the stand-in. */
function whyUnheard({ visit: { requests, signals, pageUrl } }: PortalEvidence): string | undefined {
  const { origin, hostname, port } = new URL(pageUrl);
  const sdk = requests.find(({ url }) => url === `${origin}/sdk.js`);
  if (sdk?.outcome === 'loaded') return "the game's server has its own /sdk.js, so the stand-in was not used";
  const isSkipped = sdk && signals.length === 0 && ['127.0.0.1', 'localhost'].includes(hostname);
  return isSkipped
    ? `the SDK was never started, and some plugins skip it on ${hostname}; audit game.localhost${port && `:${port}`}`
    : undefined;
}

function initialBytes(limit: number, evidence: PortalEvidence, wording: string): Checked {
  const { visit, rules } = evidence;
  const expected = `${wording} ${formatBytes(limit)} before ${rules.readySignal ?? 'play'}`;
  const ready = signalOf(evidence, rules.readySignal);
  const magnitude = (ready ?? visit).transferBytes;
  const fix = 'Load what the first screen needs, and the rest once play has begun.';
  const fault = { message: 'Too much loads before the game is ready.', fix, magnitude };
  const check = checked(expected, formatBytes(magnitude), magnitude > limit && fault);
  return ready ? check : ifPlayed(evidence, check);
}

type LoadRule = 'readySignal' | 'maxInitialBytes' | 'advisedInitialBytes' | 'maxHeapBytes' | 'outsideHosts';
type WindowRule = 'fitsViewport' | 'bootsAtZeroSize' | 'stopsOnPause' | 'noVisibilityApi';

export const PLAY_CHECKS: Checks<LoadRule | WindowRule> = {
  readySignal(name, evidence) {
    const expected = `a call of the SDK's ${name}`;
    if (signalOf(evidence, name)) return checked(expected, 'called', false);
    if (!evidence.settings.sdkStandIns) return unmeasured(expected, NO_STAND_INS);
    const why = whyUnplayed(evidence) ?? whyUnheard(evidence);
    if (why) return unmeasured(expected, why);
    return checked(expected, 'not called', {
      message: 'The game does not tell the portal that it is ready.',
      fix: `Load the portal's SDK, and call ${name} once the player can play.`,
    });
  },
  maxInitialBytes: (limit, evidence) => initialBytes(limit, evidence, 'at most'),
  advisedInitialBytes: (limit, evidence) => initialBytes(limit, evidence, 'ideally under'),
  maxHeapBytes(limit, evidence) {
    const expected = `a JavaScript heap of at most ${formatBytes(limit)}`;
    const magnitude = evidence.visit.heapBytes;
    const fault = {
      message: 'The game holds too much memory.',
      fix: 'Free the data of levels not in play.',
      magnitude,
    };
    return ifPlayed(evidence, checked(expected, formatBytes(magnitude), magnitude > limit && fault));
  },
  outsideHosts(allowed, evidence) {
    const { visit } = evidence;
    const expected = `no outside requests${allowed.length > 0 ? ` but to ${allowed.join(', ')}` : ''}`;
    const ownHost = new URL(visit.pageUrl).host;
    const hosts = visit.requests
      .filter(({ outcome, type }) => !(outcome === 'answered' && type === 'Script'))
      .map(({ url }) => new URL(url))
      .filter(({ host, hostname }) => host !== ownHost && !allowed.some((name) => `.${hostname}`.endsWith(`.${name}`)))
      .map(({ host }) => host);
    const fix = 'Ship fonts and libraries with the game, and remove analytics.';
    return ifPlayed(evidence, noneOf(expected, hosts, 'The game makes requests to other hosts.', fix));
  },
  fitsViewport({ width, height }, { overflowPx }) {
    const expected = `a canvas that fits ${width}x${height}`;
    if (overflowPx === undefined) return unmeasured(expected, 'the page shows no canvas at first');
    if (overflowPx <= OVERFLOW_TOLERANCE_PX) return checked(expected, 'it fits', false);
    return checked(expected, `${Math.round(overflowPx)} px too large`, {
      message: 'Part of the game is cut off in a small window.',
      fix: 'Scale the canvas to the window, and again on resize.',
      magnitude: overflowPx,
    });
  },
  bootsAtZeroSize(_on, evidence) {
    const expected = 'a start in a window of no size';
    const { zeroSize, rules } = evidence;
    const ready = signalOf(evidence, rules.readySignal);
    if (!zeroSize || !ready) return unmeasured(expected, 'needs a game that tells the SDK when it is ready');
    if (zeroSize.signals.includes(ready.name)) return checked(expected, 'it starts', false);
    // With no error to show for it, the game may only be waiting for the input that it gets in a real window.
    if (!zeroSize.errors[0]) return unmeasured(expected, `no ${ready.name} and no error without input`);
    return checked(expected, zeroSize.errors[0], {
      message: 'The game throws and does not start when its window has no size yet.',
      fix: 'Use a size of at least 1x1, and lay out again on resize.',
    });
  },
  stopsOnPause(_on, evidence) {
    const { visit, settings } = evidence;
    const expected = "a full stop on the SDK's onPause";
    if (!settings.sdkStandIns) return unmeasured(expected, NO_STAND_INS);
    if (!visit.pause?.movedBefore) return unmeasured(expected, 'nothing moved before the pause; pass --start');
    if (!visit.pause.movedAfter) return ifPlayed(evidence, checked(expected, 'the picture stands still', false));
    return checked(expected, 'the picture keeps changing', {
      message: 'The game goes on when the portal pauses it.',
      fix: 'Stop the loop and the sound in onPause.',
    });
  },
  noVisibilityApi: (_on, evidence) =>
    ifPlayed(
      evidence,
      noneOf(
        'no use of the Page Visibility API',
        signalOf(evidence, VISIBILITY_SIGNAL) ? ['a visibilitychange listener'] : [],
        'The game or its engine listens for visibilitychange.',
        "Pause and resume on the SDK's events alone.",
      ),
    ),
};
