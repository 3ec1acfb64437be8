import type { CDPSession } from 'puppeteer-core';
import type { Credentials, Settings } from '../model/settings.ts';
import type { Target } from '../target/target.ts';
import { createArchive } from './net/archive.ts';
import { confinable } from './net/confinement.ts';
import { fetchText } from './net/fetch-text.ts';
import { createGate } from './net/gate.ts';
import { intercept, type Load, type Rules } from './net/intercept.ts';
import { startProxy } from './net/proxy.ts';
import { createRequestLog } from './net/request-log.ts';
import { sdkStandIn } from './net/sdk-stand-ins.ts';
import type { Network, Rewrite, Traffic } from './network.ts';
import { tell } from './tell.ts';

async function denyDownloads(tab: CDPSession): Promise<void> {
  const { browserContextId } = (await tab.send('Target.getTargetInfo')).targetInfo;
  await tab.connection()?.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId });
}

async function attach(tab: CDPSession, rules: Rules, unanswered: Set<string>, rewrite?: Rewrite): Promise<Traffic> {
  const log = createRequestLog(rules.archive.transferBytes, unanswered);
  const load: Load = { sealed: false, calls: new Map(), rewrite };

  function follow(session: CDPSession): Promise<unknown> {
    // A dedicated worker has no interception of its own: its page's covers it.
    session.on('sessionattached', (child) => void follow(child as CDPSession).catch(() => {}));
    return Promise.all([log.listen(session), intercept(session, rules, log, load)]);
  }

  // A service worker's cache would make a game's second load differ from its first. Passing it by turns the renderer's
  // own cache off too, so that waits until there is one.
  tab.on('Target.attachedToTarget', ({ targetInfo }) => {
    if (targetInfo.type === 'service_worker') tell(tab.send('Network.setBypassServiceWorker', { bypass: true }));
  });
  await Promise.all([follow(tab), denyDownloads(tab)]);
  return {
    get requests() {
      return [...log.records];
    },
    reset() {
      log.reset();
      Object.assign(load, { sealed: false, outage: undefined, calls: new Map() });
    },
    seal() {
      load.sealed = true;
    },
    unseal() {
      load.sealed = false;
    },
    giveTrialAnswers() {
      load.trialAnswers = true;
    },
    rewrite(rewrite) {
      load.rewrite = rewrite;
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
  const { gate, begin } = confinable(createGate(target.url, access), url.host, settings.allowPrivate);
  const archive = createArchive(target.local && origin);
  const rules: Rules = { origin, settings, credentials, gate, archive, withheld: new Map(), scripts: new Set() };
  if (settings.sdkStandIns) rules.sdkStandIn = sdkStandIn;
  const unanswered = new Set<string>();
  const proxy = await startProxy(gate);
  let confined: Promise<void> | undefined;
  if (target.local?.neighbours && !settings.localOnly) {
    target.local.neighbours.beforeRead = () => (confined ??= begin(archive.outsideClaimsEnded).then(proxy.recheck));
  }
  return {
    proxyServer: proxy.url,
    // Without this, Chromium sends loopback requests past the proxy.
    proxyBypassList: '<-loopback>',
    attach: (tab) => attach(tab, rules, unanswered, rewrite),
    text: (url) => fetchText(url, rules, proxy.url).catch(() => undefined),
    scripts: () => [...rules.scripts],
    withheld: () => [...rules.withheld.values()],
    async isTargetPublic() {
      const route = await gate(url);
      return 'isPrivate' in route && !route.isPrivate;
    },
    close: proxy.close,
  };
}
