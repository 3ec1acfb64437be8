/** A request that the network rules kept from its server. */
export interface WithheldRequest {
  method: string;
  url: string;
  /** Chromium's resource type. */
  type: string;
  /** Which rule it was, with the option that lifts it. */
  reason: string;
}

/** The one field of a trial answer's JSON. It holds the request's address. */
export const TRIAL_ANSWER_KEY = 'loop-audit:trial-answer';
export const ANSWER_USE_BINDING = '__loopAuditAnswerUse';

/** Something that the game did with a trial answer. */
export interface AnswerUse {
  address: string;
  /** Of a field, such as `enemies.0.x`. The answer as a whole has none. */
  path: string;
  /** `taken`: as text or bytes. `computed`: used as a number. `shown`: it became text on the page. */
  kind: 'taken' | 'parsed' | 'read' | 'computed' | 'shown';
}

/** A URL without its query, which may change with each call or hold a secret. */
export const addressOf = (url: string): string => url.replace(/[?#].*/, '');
