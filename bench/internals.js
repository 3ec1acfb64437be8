// The parts of the product that the frame benchmark drives. They are not its public interface, so run.js bundles them.
export { findBrowser } from '../src/browser/find-browser.ts';
export { launchHost } from '../src/browser/launch.ts';
export { openNetwork } from '../src/browser/open-network.ts';
export { SWITCHES } from '../src/browser/switches.ts';
export { Tabs } from '../src/browser/tabs.ts';
export { DEFAULT_SETTINGS } from '../src/model/settings.ts';
