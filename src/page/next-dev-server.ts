import { listen, NativePromise } from './natives.ts';
import { beforeMethod, watchConstructor } from './patch.ts';
import type { Realm } from './realm.ts';

const SOCKET = /\/_next\/(webpack-)?hmr\?id=/;
const REQUEST_ID = 'x-nextjs-request-id';
/** A server that is set not to send this part costs a load this long. */
const LIMIT_MS = 1000;

/** A type of 0, the length of a request's id, that id, and no more. */
function isEndOfStream(data: unknown): boolean {
  const bytes = data instanceof ArrayBuffer ? new Uint8Array(data) : [];
  return bytes[0] === 0 && bytes.length === 2 + (bytes[1] as number);
}

/** Next's dev server sends a part of each page and route over its socket, and React shows neither until that has come. */
export function awaitNextDevServer(waitFor: Realm['waitFor']): void {
  const waiting: (() => void)[] = [];
  let sendsParts = false;
  const awaitPart = (): void => waitFor(new NativePromise<void>((resolve) => waiting.push(resolve)), LIMIT_MS);

  watchConstructor<WebSocket>('WebSocket', (socket) => {
    if (!SOCKET.test(socket.url)) return;
    awaitPart();
    listen<MessageEvent>(socket, 'message', ({ data }) => {
      if (!isEndOfStream(data)) return;
      sendsParts = true;
      for (const resolve of waiting.splice(0)) resolve();
    });
  });
  beforeMethod(globalThis, 'fetch', (_, [, options]) => {
    if (sendsParts && REQUEST_ID in Object((options as RequestInit | undefined)?.headers)) awaitPart();
  });
}
