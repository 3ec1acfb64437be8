export type PortalFacts = Record<string, never>;
