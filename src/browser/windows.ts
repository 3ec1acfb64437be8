import type { Browser, CDPSession, Protocol } from 'puppeteer-core';
import { LIVE_BINDING, type LiveMessage } from '../model/calls/live.ts';
import { AuditError } from '../model/errors.ts';
import { PANEL_BINDING, PANEL_UPDATE, type PanelCommand, type PanelState } from '../model/panel.ts';
import panelScript from '../page/panel/main.ts?bundle';
import panelStyle from '../page/panel/panel.css?bundle';
import { ignoreFailure } from './ignore-failure.ts';
import { onPersonReload } from './person-reload.ts';
import type { Session } from './session.ts';

const PANEL = { width: 280, height: 640, url: 'data:text/html,' };
/** About what the tabs and the address bar take. */
const TOOLBAR_PX = 90;
const THUMBNAIL = { format: 'jpeg', quality: 35, maxWidth: 320, maxHeight: 320 } as const;
const THUMBNAIL_LIMIT_MS = 1000;

/** The browser opens the panel as it starts, which is the only way to a window with no toolbar. */
export const PANEL_SWITCH = `--app=${PANEL.url}`;

export interface Panel {
  show(state: PanelState): void;
}

/** Only on Linux and the like can a machine with a browser have no screen. */
export function requireDisplay(advice: string): void {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (DISPLAY || WAYLAND_DISPLAY || ['darwin', 'win32'].includes(process.platform)) return;
  throw new AuditError('usage', `There is no display to open a window on (DISPLAY is not set). ${advice}`);
}

async function bind<Message>(cdp: CDPSession, binding: string, hear: (message: Message) => void): Promise<void> {
  cdp.on('Runtime.bindingCalled', ({ name, payload }) => name === binding && hear(JSON.parse(payload)));
  await cdp.send('Runtime.enable');
  await cdp.send('Runtime.addBinding', { name: binding });
}

async function place(cdp: CDPSession, bounds: Protocol.Browser.Bounds): Promise<number> {
  const { windowId } = await cdp.send('Browser.getWindowForTarget');
  await cdp.send('Browser.setWindowBounds', { windowId, bounds });
  return windowId;
}

/** The panel is a window and a process of its own, so the game can neither see it nor lose input to it. */
export async function openPanel(
  browser: Browser,
  left: number,
  onCommand: (command: PanelCommand) => void,
): Promise<Panel> {
  const page = await (await browser.waitForTarget((target) => target.url() === PANEL.url)).asPage();
  const cdp = await page.createCDPSession();
  page.once('close', () => onCommand({ kind: 'finish' }));
  await bind(cdp, PANEL_BINDING, onCommand);
  await page.addStyleTag({ content: panelStyle });
  await page.evaluate(panelScript);
  const { width, height } = PANEL;
  const screenPx = (await page.evaluate('screen.availWidth')) as number;
  await place(cdp, { left: Math.min(left, screenPx - width), top: 0, width, height });
  return {
    show: (state) =>
      ignoreFailure(cdp.send('Runtime.evaluate', { expression: `${PANEL_UPDATE}(${JSON.stringify(state)})` })),
  };
}

/** Fits the window to the game, and hears what is done in it. For a session that is yet to load. */
export async function openGameWindow(
  { cdp, viewport }: Session,
  hear: (message: LiveMessage) => void,
  onClose: () => void,
): Promise<void> {
  cdp.connection()?.on('sessiondetached', (session) => session === cdp && onClose());
  onPersonReload(cdp, () => hear({ action: { kind: 'reload' } }));
  await bind(cdp, LIVE_BINDING, hear);
  const windowId = await place(cdp, { left: 0, top: 0, width: viewport.width, height: viewport.height + TOOLBAR_PX });
  // Older browsers lack this, and keep the estimate.
  await cdp.send('Browser.setContentsSize', { windowId, ...viewport }).catch(() => {});
  await cdp.send('Page.bringToFront');
}

/** A small picture of the window. A scaled screenshot would make it flicker. */
export function thumbnail({ cdp }: Session): Promise<string | undefined> {
  return new Promise((resolve) => {
    const end = (frame?: Protocol.Page.ScreencastFrameEvent): void => {
      clearTimeout(limit);
      cdp.off('Page.screencastFrame', end);
      ignoreFailure(cdp.send('Page.stopScreencast'));
      resolve(frame && `data:image/jpeg;base64,${frame.data}`);
    };
    const limit = setTimeout(end, THUMBNAIL_LIMIT_MS);
    cdp.on('Page.screencastFrame', end);
    ignoreFailure(cdp.send('Page.startScreencast', THUMBNAIL));
  });
}
