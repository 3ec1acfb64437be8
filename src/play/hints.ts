// Words only put inputs in order, so that a game in a common language is got into sooner. They decide nothing.
import type { Sight } from '../model/calls/scene.ts';
import { findKeyCode } from '../model/keys.ts';

const STARTS =
  /play|start|begin|new ?game|launch|again|retry|spielen|jugar|iniciar|empezar|jouer|commencer|jogar|começar|gioca|inizia|graj|mulai|играть|начать|开始|開始|スタート|시작|▶|►/i;
const LEADS_ON =
  /continue|resume|accept|agree|easy|normal|single|level|stage|\b(go|ok|okay|yes|next|skip|run|close|got it|tap|click|enter|1 ?p(layer)?)\b/i;
const LEADS_AWAY =
  /option|setting|credit|about|help|how to|share|score|leader|shop|store|buy|pay|mute|sound|music|audio|full ?screen|pause|quit|exit|back|home|menu|log ?(in|out)|sign|privacy|reset|delete|editor|multi|online|display|two|2 ?p/i;
const ASKED_KEY = /(?:press|hit|push|tap)\s+(?:the\s+)?["'[(<]?(\w+)|["'[(<](\w+)["'\])>]\s+(?:to|for)\s/gi;
/** A capital or a key's name that stands alone, as in "Z: jump" or "Saltar (X)". */
const NAMED_KEY = /(?<![\p{L}\d'’])([A-Z]|[Ss]hift|SHIFT|[Cc]trl|CTRL|[Ee]nter|ENTER)(?![\p{L}\d'’])/gu;
const KEY_WORDS: Record<string, string> = { any: 'space', spacebar: 'space' };

export type Purpose = 'starts' | 'leads-on' | 'unknown' | 'leads-away';

/** What a button's text or a sprite's file name says that it does. */
export function purposeOf({ label }: Sight): Purpose {
  if (/ (box|shape|circle|patch)$/.test(label)) return 'unknown';
  // File names and classes run their words together, and a player is no Play button.
  const words = label
    .replace(/[_.-]/g, ' ')
    .replace(/player/gi, ' player ')
    .replace(/(?<!1 ?|single ?|one ?) player |background|menu ?(btn|button|item)/gi, '');
  // A label begins with the button's own text, and its classes follow.
  const startsFirst = STARTS.test(words) && words.search(STARTS) < words.search(LEADS_AWAY);
  if (LEADS_AWAY.test(words) && !startsFirst) return 'leads-away';
  return STARTS.test(words) ? 'starts' : LEADS_ON.test(words) ? 'leads-on' : 'unknown';
}

function keysMatching(pattern: RegExp, lines: string[]): string[] {
  const names = [...lines.join('\n').matchAll(pattern)].map(([, one, other]) => (one ?? other ?? '').toLowerCase());
  return [...new Set(names.flatMap((name) => findKeyCode(KEY_WORDS[name] ?? name) ?? []))];
}

/** The keys that a text asks the player to press. */
export const askedKeys = (lines: string[]): string[] => keysMatching(ASKED_KEY, lines);

/** The keys that a text mentions, in any language. */
export const namedKeys = (lines: string[]): string[] => [
  ...new Set([...askedKeys(lines), ...keysMatching(NAMED_KEY, lines)]),
];
