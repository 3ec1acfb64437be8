const PRELOAD = `import dns from 'node:dns/promises';
import { syncBuiltinESMExports } from 'node:module';
dns.lookup = () => Promise.reject(new Error('no name is known'));
syncBuiltinESMExports();`;

/** The environment of a CLI that finds no name, and asks no name server. */
export const WITHOUT_DNS = {
  ...process.env,
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRELOAD)}`,
};
