import { SDK_GUESS_EVENT, type SdkGuess } from '../model/portal-profile.ts';
import type { Realm } from './realm.ts';

/** A rejection is reported when the browser's task ends, and one task covers up to 250 ms of game time. */
const AFTERMATH_MS = 300;
/** What a value of the wrong shape leads to. */
const MISFIT = /^(Type|Syntax|Range)Error$/;

/** Returns the way to ask which of a stand-in SDK's made-up answers an error came from, if any. */
export function watchSdkGuesses({ clock, listen }: Realm): (error: Error) => string | undefined {
  const refusals = new WeakMap<object, string>();
  let last: { member: string; atMs: number } | undefined;
  listen<CustomEvent<SdkGuess>>(globalThis, SDK_GUESS_EVENT, ({ detail: { member, refusal } }) => {
    if (refusal) refusals.set(refusal, member);
    else last = { member, atMs: clock.nowMs };
  });
  return (error) =>
    refusals.get(error) ??
    (last && clock.nowMs - last.atMs <= AFTERMATH_MS && MISFIT.test(error.name) ? last.member : undefined);
}
