import { sum } from '../analysis/statistics.ts';
import { measureHeaps } from '../browser/heap.ts';
import {
  canvasOverflowPx,
  downloadedBytes,
  listenToSdk,
  pauseThroughSdk,
  VISIBILITY_USE_SCRIPT,
  ZERO_SIZE_SCRIPT,
} from '../browser/portal-page.ts';
import type { Session } from '../browser/session.ts';
import type { PortalRules } from '../model/portal-profile.ts';
import type { PortalFacts, PortalVisit, SdkSignal } from '../model/recordings/portal-facts.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { errorsOf } from './observe.ts';

const PLAY_MS = 3000;
const GLANCE = { durationMs: 400, widthPx: 320 };

async function isMoving(session: Session): Promise<boolean> {
  const first = await session.picture(GLANCE.durationMs, GLANCE.widthPx);
  return first !== (await session.picture(GLANCE.durationMs, GLANCE.widthPx));
}

async function tryPause(session: Session): Promise<PortalVisit['pause']> {
  const movedBefore = await isMoving(session);
  await pauseThroughSdk(session);
  return { movedBefore, movedAfter: await isMoving(session) };
}

async function visit(context: GatherContext, rules: PortalRules): Promise<PortalVisit> {
  const { state } = await context.need('gameplay');
  const signals: SdkSignal[] = [];
  const options = {
    fresh: true,
    scripts: rules.noVisibilityApi ? [VISIBILITY_USE_SCRIPT] : [],
    prepare: (session: Session) => listenToSdk(session, signals),
  };
  const { url, local } = context.target;
  const pageUrl = local && rules.relativePaths ? url.replace(new URL('/', url).href, local.subfolderUrl) : url;
  return context.play({ ...options, url: pageUrl }, async (session) => {
    const transferBytes = downloadedBytes(session);
    const pause = rules.stopsOnPause ? await tryPause(session) : undefined;
    await session.advance(PLAY_MS);
    const heapBytes = sum([...(await measureHeaps(session)).values()].map(({ scriptBytes }) => scriptBytes));
    const { requests } = session.traffic;
    return { pageUrl, signals, requests, transferBytes, reachedPlay: state !== 'not-reached', heapBytes, pause };
  });
}

function bootAtZeroSize(context: GatherContext): Promise<PortalFacts['zeroSize']> {
  const signals: SdkSignal[] = [];
  const options = { fresh: true, viewport: { width: 1, height: 1 }, scripts: [ZERO_SIZE_SCRIPT] };
  return context.open({ ...options, prepare: (session) => listenToSdk(session, signals) }, async (session) => {
    await session.advance(PLAY_MS);
    const errors = (await errorsOf(session)).map(({ message }) => message);
    return { signals: signals.map(({ name }) => name), errors };
  });
}

export const recordPortalFacts: Gatherer<'portalFacts'> = async (context) => {
  const rules = context.settings.profile?.rules;
  if (!rules) return {};
  const { local } = context.target;
  const facts: PortalFacts = {
    upload: local && { files: await local.files(), wrappedIn: local.wrappedIn, subfolderUrl: local.subfolderUrl },
    visit: await visit(context, rules),
  };
  if (rules.bootsAtZeroSize) facts.zeroSize = await bootAtZeroSize(context);
  if (rules.fitsViewport) {
    facts.overflowPx = await context.open({ viewport: rules.fitsViewport }, async (session) => {
      await session.advance(PLAY_MS);
      return canvasOverflowPx(session);
    });
  }
  // Three rules are other audits' questions. Where one of these fails to record, its rule is left unmeasured.
  await Promise.allSettled([
    rules.sameAtEveryRate && context.need('timedPlay'),
    rules.silentWhenHidden && context.need('background'),
    rules.survivesTabSwitch && context.need('absences'),
  ]);
  return facts;
};
