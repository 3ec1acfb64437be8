/** `sure`: its name or its form says so. `likely`: it may also choose a game in a way that is not known here. */
export type Secrecy = 'sure' | 'likely';

// Names are compared in lower case, with `_` between their words.
const SECRET_ENDING =
  /(token|secret|pass_?(word|wd|code|phrase)|pwd|signature|credentials?|jwt|hmac|bearer|authorization|protection_bypass|signed_request|(api|access|auth|secret|private|license|session)_?(key|code)(_?id)?|sess(ion)?_?id)(_?\d+)?$/;
const SECRET_WORD = /(^|_)(o?auth|sig|sign|pass|pw|pin|otp|sid|hdnts|hdnea)$/;
/** Games use these for other things too, as in `code=maze`. */
const DOUBTFUL_WORD = /(^|_)(key|code|hash|session|ticket|policy|invite|nonce|login|access)$/;
const SHORTEST_DOUBTFUL = 8;
const CHOICE_WORD =
  /(^|_)(game|level|lvl|stage|map|world|scene|puzzle|track|chapter|mode|seed|app|project|slug|v|ver|version|build|rev|sha|commit|branch|utm)(id|name)?(_|$)|^id$/;
const CAMEL_CASE = /^[a-z]*([A-Z][a-z]+)*\d*$/;

export const JWT = /eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/g;

const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/_$/, '');

export const isSecretName = (name: string): boolean =>
  SECRET_ENDING.test(wordsOf(name)) || SECRET_WORD.test(wordsOf(name));

/** Random hex and base64 change between digits and cases at about every third character, and words far less often. */
export function looksRandom(value: string): boolean {
  if (!/^[\w+/.~-]{20,}={0,2}$/.test(value) || /^[/.]|\.[a-z]\w{1,4}$/.test(value)) return false;
  if (CAMEL_CASE.test(value)) return false;
  return (value.match(/\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]/g)?.length ?? 0) >= value.length / 6;
}

/** Whether a URL's parameter is a secret. Both parts are decoded, and a bare value has the name `''`. */
export function secrecyOf(name: string, value: string): Secrecy | undefined {
  if (isSecretName(name)) return 'sure';
  if (CHOICE_WORD.test(wordsOf(name))) return undefined;
  const isDoubtful = DOUBTFUL_WORD.test(wordsOf(name)) && value.length >= SHORTEST_DOUBTFUL;
  return isDoubtful || looksRandom(value) ? 'likely' : undefined;
}
