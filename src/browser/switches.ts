/** Above the 512 MB that the strictest portal allows; a page past it crashes its own tab and not the machine. */
const HEAP_LIMIT_MB = 1024;

const DISABLED_FEATURES = [
  // One process and one clock for all of a page's frames.
  'IsolateOrigins',
  'site-per-process',
  'IsolateSandboxedIframes',
  'BackForwardCache',
  // Each load would get a new frame and compositor, and each tab a spare process.
  'RenderDocument',
  'SpareRendererForSitePerProcess',
  // After each input, the page's tasks would wait for a real frame.
  'DeferRendererTasksAfterInput',
  // The proxy decides what is reachable, and a replayed page has no address for this check to go by.
  'LocalNetworkAccessChecks',
  'HttpsUpgrades',
  'AutofillServerCommunication',
  'NetworkTimeServiceQuerying',
];

/** What is added to Puppeteer's own switches. */
export const SWITCHES = [
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  '--disable-site-isolation-trials',
  '--autoplay-policy=no-user-gesture-required',
  '--disable-smooth-scrolling',
  '--enable-precise-memory-info',
  // The second flag lets the runtime ask to be compiled whole.
  `--js-flags=--max-old-space-size=${HEAP_LIMIT_MB} --compile-hints-magic`,

  // Drawing in software gives the same pixels on every machine.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-accelerated-2d-canvas',
  '--disable-gpu-compositing',
  '--disable-domain-blocking-for-3d-apis',
  '--disable-gpu-process-crash-limit',

  // No way out but the proxy: no name lookups, no UDP, no windows that nobody watches.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--block-new-web-contents',
  // Writes that could not be held back. Only Chromium has these, so games have another way.
  '--disable-blink-features=WebSocketStream,FetchLaterAPI',
  '--deny-permission-prompts',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--no-default-browser-check',
  '--no-pings',
  '--no-startup-window',
  '--remote-debugging-pipe',
  // Edge on Windows would start itself again, without the pipes.
  '--edge-skip-compat-layer-relaunch',
];
