import { listen, NativePromise } from './natives.ts';
import { patchAccessor, prototypeOf } from './patch.ts';

/** An `onerror` that sets a placeholder which is missing too would go on for ever, and game time would wait for it. */
const MAX_FAILURES_IN_A_ROW = 12;
const MAX_URL_LENGTH = 200;

interface Loads {
  waiting: (() => void)[];
  failures: number;
}

/** Tells of each load that a script begins by setting an image's `src`. */
export function watchImages(onLoading: (url: string, ended: Promise<void>) => void): void {
  const loadsOf = new WeakMap<HTMLImageElement, Loads>();

  function follow(image: HTMLImageElement): Loads {
    const loads: Loads = { waiting: [], failures: 0 };
    loadsOf.set(image, loads);
    for (const type of ['load', 'error']) {
      listen(image, type, () => {
        loads.failures = type === 'error' ? loads.failures + 1 : 0;
        for (const end of loads.waiting.splice(0)) end();
      });
    }
    return loads;
  }

  patchAccessor(prototypeOf('HTMLImageElement'), 'src', ({ set }) => ({
    set(this: HTMLImageElement, url) {
      const { waiting, failures } = loadsOf.get(this) ?? follow(this);
      const isRetry = window.event?.type === 'error' && window.event.target === this;
      if (isRetry && failures >= MAX_FAILURES_IN_A_ROW) return;
      set.call(this, url);
      if (!url || this.loading === 'lazy') return;
      onLoading(String(url).slice(0, MAX_URL_LENGTH), new NativePromise((resolve) => waiting.push(resolve)));
    },
  }));
}
