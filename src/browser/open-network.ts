import type { CDPSession } from 'puppeteer-core';
import type { Credentials, Settings } from '../model/settings.ts';
import type { Target } from '../target/target.ts';
import { ignoreFailure } from './ignore-failure.ts';
import { createArchive } from './net/archive.ts';
import { answerCertificateErrors, createTrust } from './net/certificates.ts';
import { confinable } from './net/confinement.ts';
import { watchDevServer } from './net/dev-server-changes.ts';
import { fetchText } from './net/fetch-text.ts';
import { intercept, type Load, type Rules } from './net/intercept.ts';
import { createNetworkPolicy } from './net/network-policy.ts';
import { startProxy } from './net/proxy.ts';
import { createRequestLog } from './net/request-log.ts';
import { inTurn } from './net/rewrite.ts';
import { sdkStandIn } from './net/sdk-stand-ins.ts';
import { bypassServiceWorkers, suppliesIsolation } from './net/service-workers.ts';
import type { Network, Rewrite, Traffic } from './network.ts';

/** Each route of a game may bring new dependencies. A server that never settles is then taken as it is. */
const MAX_FRESH_STARTS = 12;

async function denyDownloads(tab: CDPSession): Promise<void> {
  const { browserContextId } = (await tab.send('Target.getTargetInfo')).targetInfo;
  await tab.connection()?.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId });
}

async function attach(tab: CDPSession, rules: Rules, unanswered: Set<string>, rewrite?: Rewrite): Promise<Traffic> {
  const log = createRequestLog(rules.archive.transferBytes, unanswered);
  const load: Load = { writesBlocked: false, calls: new Map(), rewrite };

  function follow(session: CDPSession): Promise<unknown> {
    // A dedicated worker has no interception of its own: its page's covers it.
    session.on('sessionattached', (child) => void follow(child as CDPSession).catch(() => {}));
    return Promise.all([log.listen(session), intercept(session, rules, log, load)]);
  }

  await Promise.all([follow(tab), denyDownloads(tab)]);
  return {
    get requests() {
      return [...log.records];
    },
    reset() {
      log.reset();
      Object.assign(load, { writesBlocked: false, outage: undefined, calls: new Map() });
    },
    blockWrites() {
      load.writesBlocked = true;
    },
    unblockWrites() {
      load.writesBlocked = false;
    },
    giveTrialAnswers() {
      load.trialAnswers = true;
    },
    rewrite(rewrite) {
      load.rewrite = inTurn(load.rewrite, rewrite);
    },
    setOutage(outage) {
      load.outage = outage;
    },
    idle: log.loading.idle,
  };
}

export async function openNetwork(
  target: Target,
  settings: Settings,
  { credentials = {}, listed, rewrite }: { credentials?: Credentials; listed?: boolean; rewrite?: Rewrite } = {},
): Promise<Network> {
  const url = new URL(target.url);
  const { origin } = url;
  const access = { ...settings, listed, served: !!target.local };
  const { policy, begin } = confinable(createNetworkPolicy(target.url, access), url.host, settings.allowPrivate);
  const proxy = await startProxy(policy);
  const trusts = createTrust(policy, proxy);
  const withheld: Rules['withheld'] = new Map();
  const text: Network['text'] = (url) => fetchText(url, current.rules, proxy.urlForNode).catch(() => undefined);
  const checkedWorkers = new Set<string>();
  let freshStarts = 0;
  let isolates = false;

  /** All that is remembered of the game's server. Tabs keep the one that they began with. */
  function startFresh() {
    const archive = createArchive(target.local && origin);
    const seen = { withheld, scripts: new Set<string>(), missing: new Map() };
    const rules: Rules = { origin, settings, credentials, policy, archive, isolates, ...seen };
    if (settings.sdkStandIns) rules.sdkStandIn = sdkStandIn;
    const outdated = new AbortController();
    const watch = watchDevServer(() => outdated.signal.aborted || freshStarts >= MAX_FRESH_STARTS || forget());
    return { rules, outdated, watch, unanswered: new Set<string>() };
  }
  let current = startFresh();

  function forget(): void {
    const { outdated } = current;
    freshStarts++;
    current = startFresh();
    outdated.abort();
  }

  async function checkServiceWorker(url: string): Promise<void> {
    if (checkedWorkers.has(url) || !url.startsWith(`${origin}/`)) return;
    checkedWorkers.add(url);
    if (!(await suppliesIsolation(url, text)) || isolates) return;
    isolates = true;
    forget();
  }

  let confined: Promise<void> | undefined;
  if (target.local?.neighbours && !settings.localOnly) {
    const finish = (): Promise<void> => current.rules.archive.outsideClaimsEnded();
    target.local.neighbours.beforeRead = () => (confined ??= begin(finish).then(proxy.recheck));
  }
  return {
    proxyServer: proxy.url,
    // Without this, Chromium sends loopback requests past the proxy.
    proxyBypassList: '<-loopback>',
    async attach(tab) {
      const { rules, unanswered, watch } = current;
      watch(tab);
      bypassServiceWorkers(tab, (url) => ignoreFailure(checkServiceWorker(url)));
      const traffic = await attach(tab, rules, unanswered, rewrite);
      await answerCertificateErrors(tab, trusts, traffic);
      return traffic;
    },
    text,
    scripts: () => [...current.rules.scripts],
    missing: () => [...current.rules.missing.values()],
    outdated: () => current.outdated.signal,
    withheld: () => [...withheld.values()],
    async isTargetPublic() {
      const route = await policy(url);
      return 'isPrivate' in route && !route.isPrivate;
    },
    close: proxy.close,
  };
}
