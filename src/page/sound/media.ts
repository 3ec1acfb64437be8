import { patchAccessor, patchMethod, prototypeOf, watchConstructor } from '../patch.ts';
import type { Realm } from '../realm.ts';
import { Playback } from './playback.ts';
import { playAloud } from './speaker.ts';

/** The session waits for the download itself, so this is for decoding. */
const LOAD_LIMIT_MS = 1500;

const hasSource = (element: HTMLMediaElement): boolean =>
  Boolean(element.getAttribute('src') || element.querySelector('source'));

export function installMedia(realm: Realm): void {
  const prototype = prototypeOf('HTMLMediaElement') as HTMLMediaElement;
  const pauseNatively = prototype.pause;
  const playbacks = new WeakMap<HTMLMediaElement, Playback>();
  const loads = new WeakMap<HTMLMediaElement, () => void>();
  const secondsByUrl = new Map<string, number>();

  function playbackOf(element: HTMLMediaElement): Playback {
    let playback = playbacks.get(element);
    if (playback) return playback;
    playback = new Playback(element, realm.clock);
    playbacks.set(element, playback);
    if (realm.options.live) playAloud(element, playback);
    for (const type of ['canplaythrough', 'error']) realm.listen(element, type, () => endLoad(element));
    // A game may turn preloading off just after it gave the source.
    realm.listen(element, 'suspend', () => element.preload === 'none' && endLoad(element));
    return playback;
  }

  function endLoad(element: HTMLMediaElement): void {
    if (element.duration && element.src.startsWith('http')) secondsByUrl.set(element.src, element.duration);
    loads.get(element)?.();
    loads.delete(element);
  }

  /** Some games make an element for each shot, so only a file's first load holds up game time. */
  function awaitLoad(element: HTMLMediaElement): void {
    const playback = playbackOf(element);
    playback.knownSeconds = secondsByUrl.get(element.src) ?? Number.NaN;
    if (!hasSource(element) || element.preload === 'none' || playback.knownSeconds) endLoad(element);
    else if (!loads.has(element))
      realm.waitFor(new Promise<void>((resolve) => loads.set(element, resolve)), LOAD_LIMIT_MS);
  }

  function reload(element: HTMLMediaElement): void {
    playbackOf(element).reset();
    awaitLoad(element);
  }

  watchConstructor<HTMLAudioElement>('Audio', awaitLoad);
  patchMethod(
    prototype,
    'load',
    (native) =>
      function () {
        native.call(this);
        reload(this);
      },
  );
  patchMethod(
    Element.prototype,
    'setAttribute',
    (native) =>
      function (name, value) {
        native.call(this, name, value);
        if (name === 'src' && this instanceof HTMLMediaElement) reload(this);
      },
  );
  patchAccessor(prototype, 'src', (native) => ({
    set(url) {
      native.set.call(this, url);
      reload(this);
    },
  }));

  patchMethod(
    prototype,
    'play',
    (native) =>
      function () {
        // The browser's own rejections stand, and so does a live stream.
        if (this.srcObject || this.error || !hasSource(this)) return native.call(this);
        if (this.preload === 'none') this.preload = 'auto';
        if (this.readyState === 0 && this.networkState !== this.NETWORK_NO_SOURCE) awaitLoad(this);
        playbackOf(this).play();
        return Promise.resolve();
      },
  );
  patchMethod(
    prototype,
    'pause',
    (native) =>
      function () {
        native.call(this);
        playbacks.get(this)?.pause();
      },
  );

  for (const [name, field] of [
    ['paused', 'paused'],
    ['ended', 'ended'],
    ['currentTime', 'seconds'],
  ] as const) {
    patchAccessor(prototype, name, (native) => ({
      get() {
        return this.srcObject ? native.get.call(this) : playbackOf(this)[field];
      },
    }));
  }
  patchAccessor(prototype, 'currentTime', () => ({
    set(seconds) {
      playbackOf(this).seek(Number(seconds));
    },
  }));

  patchMethod(
    prototypeOf('AudioContext'),
    'createMediaElementSource',
    (native) =>
      function (element) {
        const node = native.call(this, element);
        playbackOf(element).route = node;
        return node;
      },
  );

  // The `autoplay` attribute starts the real element, which is stopped and carried on in game time.
  for (const type of ['play', 'playing', 'pause']) {
    realm.listen(globalThis, type, (event) => {
      const element = event.target;
      if (!event.isTrusted || !(element instanceof HTMLMediaElement) || element.srcObject) return;
      event.stopImmediatePropagation();
      if (type !== 'play' || (realm.options.live && !(element.autoplay && playbackOf(element).paused))) return;
      pauseNatively.call(element);
      playbackOf(element).play();
    });
  }
}
