import type { AnswerUse } from '../../model/withheld.ts';

type Place = Omit<AnswerUse, 'kind'>;

/** Code that walks a whole answer must come to an end. */
const MAX_DEPTH = 6;
const MAX_INDEX = 20;
/** Seldom on a page by chance, and small enough to be a loop's count. */
const FIRST_NUMBER = 613;
/** What the language and libraries ask of any object. */
const INCIDENTAL = /^(then|nodeType|window|isAxiosError|[_$@].*)$/;
/** The answer must look like a success, or the game would read no further. */
const OUTCOMES = new Map<string, unknown>([
  ['ok', true],
  ['success', true],
  ['status', 'ok'],
  ['err', undefined],
  ['error', undefined],
  ['errors', undefined],
]);

/** Makes answers that have every field which is asked for. Each field is a list, an object and a number of its own. */
export function createStandIns(report: (use: AnswerUse) => void) {
  const numbers = new Map<string, number>();
  const places = new Map<number, Place>();

  function numberOf(place: Place): number {
    const key = `${place.address} ${place.path}`;
    const number = numbers.get(key) ?? FIRST_NUMBER + numbers.size;
    numbers.set(key, number);
    places.set(number, place);
    return number;
  }

  function standIn(address: string, names: string[] = []): unknown {
    const place = { address, path: names.join('.') };
    if (names.length > 0) report({ ...place, kind: 'read' });
    if (names.length >= MAX_DEPTH) return numberOf(place);
    const fields = new Map<string, unknown>();

    function field(name: string): unknown {
      const isIndex = /^\d+$/.test(name);
      if (isIndex && Number(name) > MAX_INDEX) return undefined;
      if (!fields.has(name)) fields.set(name, standIn(address, [...names, isIndex ? '0' : name]));
      return fields.get(name);
    }

    function toPrimitive(hint: string): number {
      if (hint !== 'string') report({ ...place, kind: 'computed' });
      return numberOf(place);
    }

    return new Proxy([undefined], {
      has: () => true,
      set: (list, name, value) =>
        typeof name === 'string' && name !== 'length' ? !!fields.set(name, value) : Reflect.set(list, name, value),
      get(list, name) {
        if (name === Symbol.toPrimitive) return toPrimitive;
        if (typeof name === 'symbol') return Reflect.get(list, name);
        if (fields.has(name)) return fields.get(name);
        if (OUTCOMES.has(name) || INCIDENTAL.test(name)) return OUTCOMES.get(name);
        if (name === 'toJSON') return () => numberOf(place);
        if (/^to(Locale)?String$|^toFixed$/.test(name)) return () => String(numberOf(place));
        // A level has a `map` as often as a list is mapped.
        if (name === 'map')
          return new Proxy(list.map, { get: (_, inner) => Reflect.get(field(name) as object, inner) });
        if (name === 'length' || name in Array.prototype) return Reflect.get(list, name);
        const ofText = Reflect.get(String.prototype, name);
        // Such as `link` and `big`, which are also names of data.
        const isDated = /^(anchor|big|blink|bold|fixed|link|small|strike|sub|sup)$/.test(name);
        return typeof ofText === 'function' && !isDated ? ofText.bind(String(numberOf(place))) : field(name);
      },
    });
  }

  return {
    standIn,
    /** Takes text that the player can see. */
    noticeShown(text: string): void {
      for (const digits of text.match(/\b\d{3,4}\b/g) ?? []) {
        const place = places.get(Number(digits));
        if (place) report({ ...place, kind: 'shown' });
      }
    },
  };
}
