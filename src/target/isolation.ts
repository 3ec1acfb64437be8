/** They give a page `SharedArrayBuffer`. Under `credentialless`, other sites' files load without their consent. */
export const ISOLATION_HEADERS = [
  { name: 'cross-origin-opener-policy', value: 'same-origin' },
  { name: 'cross-origin-embedder-policy', value: 'credentialless' },
];
