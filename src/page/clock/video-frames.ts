import { patchMethod, prototypeOf } from '../patch.ts';
import type { Clock } from './clock.ts';

/** A video does not tell its own rate. What matters is that it is not the display's. */
const VIDEO_HZ = 30;
const HAVE_CURRENT_DATA = 2;

interface Requests {
  callbacks: Map<number, VideoFrameRequestCallback>;
  shownFrame: number | undefined;
  presentedFrames: number;
}

/** Videos play on game time, so the browser presents none of their frames. */
export function installVideoFrames(clock: Clock): void {
  const prototype = prototypeOf('HTMLVideoElement');
  const requestsOf = new WeakMap<HTMLVideoElement, Requests>();
  const videos = new Set<WeakRef<HTMLVideoElement>>();
  let lastId = 0;

  patchMethod(
    prototype,
    'requestVideoFrameCallback',
    () =>
      function (callback) {
        if (!requestsOf.has(this)) {
          requestsOf.set(this, { callbacks: new Map(), shownFrame: undefined, presentedFrames: 0 });
          videos.add(new WeakRef(this));
        }
        requestsOf.get(this)?.callbacks.set(++lastId, callback);
        return lastId;
      },
  );
  patchMethod(
    prototype,
    'cancelVideoFrameCallback',
    () =>
      function (id) {
        requestsOf.get(this)?.callbacks.delete(id);
      },
  );

  function present(video: HTMLVideoElement, requests: Requests): void {
    if (requests.callbacks.size === 0 || video.readyState < HAVE_CURRENT_DATA) return;
    // A live stream's own time is the real one.
    const seconds = video.srcObject && !video.paused ? clock.nowMs / 1000 : video.currentTime;
    const frame = Math.floor(seconds * VIDEO_HZ);
    if (frame === requests.shownFrame) return;
    requests.shownFrame = frame;
    const { videoWidth: width, videoHeight: height } = video;
    const shown = { width, height, mediaTime: frame / VIDEO_HZ, presentedFrames: ++requests.presentedFrames };
    for (const [id, callback] of requests.callbacks) {
      clock.requestFrame((nowMs: number) => {
        if (!requests.callbacks.delete(id)) return;
        callback(nowMs, { ...shown, presentationTime: nowMs, expectedDisplayTime: nowMs });
      });
    }
  }

  clock.beforeFrame.push(() => {
    for (const reference of videos) {
      const video = reference.deref();
      if (video) present(video, requestsOf.get(video) as Requests);
      else videos.delete(reference);
    }
  });
}
