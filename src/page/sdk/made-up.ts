import { SDK_GUESS_EVENT, type SdkGuess } from '../../model/portal-profile.ts';

/** Tells the error log that the game was given what the real SDK might not have given it. */
const admit = (detail: SdkGuess): void => void dispatchEvent(new CustomEvent(SDK_GUESS_EVENT, { detail }));

/** What promises, JSON, frameworks and bundlers look for in any object. */
const isProbe = (name: string | symbol): boolean => typeof name === 'symbol' || /^(then|toJSON|[_$].*)$/.test(name);
const QUESTION = /(^|\.)(is|has|can|check)[A-Z]\w*$/;

/** A value of unknown shape. It can be called, awaited and read to any depth, and reads as 0, '' or an empty list. */
function madeUp(member: string, isAnswer: boolean, promise?: Promise<unknown>): unknown {
  const read = <Value>(value: Value): Value => {
    admit({ member });
    return value;
  };
  return new Proxy(() => {}, {
    apply: () => madeUp(member, true, Promise.resolve(QUESTION.test(member) ? false : madeUp(member, true))),
    get(plain, name) {
      if (promise && (name === 'then' || name === 'catch' || name === 'finally')) return promise[name].bind(promise);
      if (name === 'call' || name === 'apply' || name === 'bind') return plain[name];
      if (name === Symbol.toPrimitive) return (hint: string) => read(hint === 'number' ? 0 : '');
      if (name === Symbol.iterator) return () => read([].values());
      if (name === 'toJSON') return () => read(null);
      if (name === 'length') return read(0);
      if (isProbe(name)) return undefined;
      return isAnswer ? read(madeUp(member, true)) : madeUp(`${member}.${String(name)}`, false);
    },
  });
}

const anyMember = new Proxy(
  {},
  {
    get: (plain, name) =>
      name in plain ? Reflect.get(plain, name) : isProbe(name) ? undefined : madeUp(String(name), false),
  },
);

/** SDKs grow. A member that a stand-in lacks is made up, since a throw would be blamed on the game. */
export const lenient = <Members extends object>(members: Members): Members => Object.setPrototypeOf(members, anyMember);

/** A list that the portal would have filled, as it does a shop's catalogue. */
export function unfilled(member: string): never[] {
  admit({ member });
  return [];
}

/** A method that refuses, as it would for a guest or after "Cancel". */
export const declined = (member: string, code: string) => () => {
  const refusal = Object.assign(new Error(code), { code });
  admit({ member, refusal });
  return Promise.reject(refusal);
};
