import type { RequestRecord } from '../model/request.ts';
import { type AnswerUse, addressOf, type WithheldRequest } from '../model/withheld.ts';

const SCORES = /scores?(board)?$|^(leader|ladder)(board)?s?$|^rank(ing)?s?$|^(best|top|achievements?)$/;
/** Words in the address of a service that a game plays without. `uca` is Unity Cloud Analytics. */
const SIDE_SERVICE =
  /analytics|telemetry|sentry|doubleclick|syndication|tagmanager|^(ads?|adservice|advert\w*|stats?|statcounter|metri[ck][as]|counter|geoip|uca|translations?|locales?|facebook|twitter|disqus|addthis|sharethis|social|widgets?|fonts?|typekit)$/;
/** Play goes on without its fonts and its sound. */
const SIDE_FILE = /\.(woff2?|[ot]tf|mp3|ogg|wav|m4a|aac|opus)$/i;
/** Fields that acknowledge a write, or say who made it. */
const RECEIPT = /^(id|token|session|nonce|message|msg|code|saved|accepted|name|date|version)$/;

const wordsOf = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);

export const isCall = ({ type }: { type: string }): boolean => type === 'Fetch' || type === 'XHR';

/** By its address alone: analytics, ads, social widgets, translations, scores, fonts and sound. */
export function isSideService({ url }: WithheldRequest): boolean {
  const { host, pathname, searchParams } = new URL(url);
  // A script that serves many purposes is told which in the query. Other parameters may name anything.
  const action = ['action', 'method', 'op'].map((name) => searchParams.get(name) ?? '');
  const isScores = wordsOf([pathname, ...action].join(' ')).some((word) => word !== 'top' && SCORES.test(word));
  return isScores || SIDE_FILE.test(pathname) || wordsOf(host + pathname).some((word) => SIDE_SERVICE.test(word));
}

function isGameData(path: string): boolean {
  const names = path.split('.');
  const lastWords = names.map((name) => wordsOf(name).at(-1) ?? '');
  const isScores = lastWords.some((word) => word !== 'top' && SCORES.test(word));
  return !isScores && !RECEIPT.test(lastWords.at(-1) ?? '');
}

/**
 * Whether the game builds on the answer to a call, going by what it did with a trial answer. One that it ignores, takes as
 * a receipt or only shows as text is not needed. `requests` are those of the trial.
 */
export function buildsOnAnswer(
  { method, url }: WithheldRequest,
  allUses: AnswerUse[],
  requests: RequestRecord[],
): boolean {
  const uses = allUses.filter(({ address }) => address === addressOf(url));
  const pathsOf = (wanted: AnswerUse['kind']): string[] =>
    uses.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const [read, shown] = [pathsOf('read'), pathsOf('shown')];
  // A login whose token a real server then turns down.
  if (read.length > 0 && requests.some(({ status }) => status === 401 || status === 403)) return true;
  const isLeaf = (path: string): boolean => !read.some((other) => other.startsWith(`${path}.`));
  if (shown.length > 0) return pathsOf('computed').some((path) => isGameData(path) && !shown.includes(path));
  const isFile = method === 'GET' && pathsOf('taken').length > 0 && pathsOf('parsed').length === 0;
  return isFile || read.filter(isLeaf).some(isGameData);
}

/** The errors that code throws when a script or an image that it counts on is not there. */
const SYMPTOMS: Record<string, RegExp> = { Script: /^ReferenceError/, Image: /^InvalidStateError.*'broken' state/ };

export const explains = ({ type }: WithheldRequest, message: string): boolean => SYMPTOMS[type]?.test(message) ?? false;
