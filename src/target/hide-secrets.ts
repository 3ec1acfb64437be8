import { createHash } from 'node:crypto';
import { unescape as decode } from 'node:querystring';
import { looksRandom } from '../model/secret-parameters.ts';
import { findSecrets, loginOf, REDACTED, type Secret } from './find-secrets.ts';

/** A shorter value, such as a cookie `lang=en`, would match ordinary words. */
const SHORTEST_ALONE = 6;
/** Long texts are cut, so a secret is also known by this much of its start. */
const HEAD_LENGTH = 16;
const WHOLE_URL = /\b(?:https?|wss?):\/\/[^\s"'`<>(){}$]+/gi;
/** A sentence's punctuation, or a stack's line and column. */
const URL_TAIL = /(:\d+:\d+)?[.,:;]*$/;

const formEncoded = (text: string): string => new URLSearchParams({ '': text }).toString().slice(1);
const asRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The ways in which a browser or a game writes a value again, the longest first. */
function spellingsOf(written: string): string[] {
  // Encoding throws on half of a surrogate pair.
  const value = Buffer.from(written).toString();
  const plain = [
    value,
    decode(value),
    decode(value.replaceAll('+', ' ')),
    new URL(`http://a/?${value}`).search.slice(1),
  ];
  const encoded = plain.flatMap((text) => [encodeURIComponent(text), formEncoded(text)]);
  const all = [...plain, ...encoded, ...encoded.map(encodeURIComponent)];
  return [...new Set(all)].filter(Boolean).sort((a, b) => b.length - a.length);
}

function withoutValue(text: string, value: string, mark: string): string {
  const head = value.slice(0, HEAD_LENGTH);
  const [first = '', ...rests] = text.split(head);
  const tail = value.slice(head.length);
  return rests.reduce((done, rest) => {
    let length = 0;
    while (length < tail.length && rest[length] === tail[length]) length++;
    return done + mark + rest.slice(length);
  }, first);
}

/** `shown` is text that stays readable anyway: a password that is the game's name must not rename the game's files. */
function hiderOf({ value, label }: Secret, shown: string, mark: string): (text: string) => string {
  const spellings = spellingsOf(value);
  const labels = spellingsOf(label).map(asRegExp).join('|');
  const values = spellings.map(asRegExp).join('|');
  const labelled = label && new RegExp(`((?:(?<![a-z\\d])|(?<=%\\w\\w))(?:${labels}))(?:${values})(?![a-z\\d])`, 'gi');
  const isPlainWord = shown.includes(value) && !looksRandom(value);
  const alone = isPlainWord ? [] : spellings.filter(() => decode(value).length >= SHORTEST_ALONE);
  return (text) =>
    alone.reduce(
      (rest, spelling) => (rest.includes(spelling.slice(0, HEAD_LENGTH)) ? withoutValue(rest, spelling, mark) : rest),
      labelled ? text.replace(labelled, `$1${mark}`) : text,
    );
}

function hiderOfAll(secrets: Secret[], target: string, markOf = (_: Secret) => REDACTED): (text: string) => string {
  const [shown = ''] = target.replace(loginOf(target), '').split(/[?#;]/);
  const hiders = secrets
    .toSorted((a, b) => b.value.length - a.value.length)
    .map((secret) => hiderOf(secret, shown, markOf(secret)));
  return (text) => hiders.reduce((rest, hide) => hide(rest), text);
}

/** Keeps two URLs apart that may be two games or two files. Only a random value cannot be guessed from its digest. */
const ownMark = ({ value }: Secret): string =>
  looksRandom(decode(value))
    ? `[redacted-${createHash('sha256').update(decode(value)).digest('hex').slice(0, 6)}]`
    : REDACTED;

/** A game is the same game when its token has been renewed. */
const markInTarget = (secret: Secret): string => (secret.secrecy === 'sure' ? REDACTED : ownMark(secret));

/** A target as it may be shown and saved. */
export const redactTarget = (target: string): string =>
  hiderOfAll(findSecrets(target.trim()), target, markInTarget)(target.replace(loginOf(target.trim()), ''));

/** A game's own request keeps a doubtful word, as in `key=level-two`, since it names a file more often than not. */
function redactUrl(found: string): string {
  if (!/[=@]|eyJ/.test(found)) return found;
  const url = found.replace(URL_TAIL, '');
  const secrets = findSecrets(url).filter(({ secrecy, value }) => secrecy === 'sure' || looksRandom(value));
  return hiderOfAll(secrets, url, ownMark)(found.replace(loginOf(url), ''));
}

/** Takes a target's secrets and these other values out of any text, and what is surely a secret out of any URL in it. */
export function redactorFor(target: string, values: string[] = []): (text: string) => string {
  const others = values.map((value): Secret => ({ value, label: '', secrecy: 'sure' }));
  const hide = hiderOfAll([...findSecrets(target.trim()), ...others], target);
  const shown = redactTarget(target);
  return (text) => (text === target ? shown : hide(text).replace(WHOLE_URL, redactUrl));
}

/** For a name that is made from a URL. */
export const withoutSecretParameters = (url: string): string =>
  redactTarget(url).replace(/(?<=[?#&])([^?#&=]*=)?\[redacted[^&#]*|;[\w-]+=\[redacted\]/g, '');

/** For a message that may quote any target, such as a line of a list. */
export const redactMessage = (message: string): string =>
  message.replace(/[^\s"]+/g, (word) => {
    const [, opening = '', target = '', closing = ''] = /^(['(<]*)(.*?)([')>.,:;]*)$/s.exec(word) ?? [];
    return opening + (/[=@?#]|eyJ|:\/\//.test(target) ? redactTarget(target) : target) + closing;
  });
