import { getEventListeners } from 'node:events';
import { vi } from 'vitest';

/** Stubs `document` and animation frames, for browser code that runs in Node. The test says when each frame is. */
export function fakeDisplay() {
  const requests = new Map();
  const document = Object.assign(new EventTarget(), { hidden: false });
  let lastId = 0;
  vi.stubGlobal('document', document);
  vi.stubGlobal('cancelAnimationFrame', (id) => requests.delete(id));
  vi.stubGlobal('requestAnimationFrame', (callback) => {
    requests.set(++lastId, callback);
    return lastId;
  });
  const setHidden = (hidden) => {
    document.hidden = hidden;
    document.dispatchEvent(new Event('visibilitychange'));
  };
  return {
    requests,
    listeners: () => getEventListeners(document, 'visibilitychange').length,
    hide: () => setHidden(true),
    show: () => setHidden(false),
    frame(stampMs) {
      for (const [id, callback] of [...requests]) if (requests.delete(id)) callback(stampMs);
    },
  };
}
