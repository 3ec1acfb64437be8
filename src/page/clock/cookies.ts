import { patchAccessor, patchMethod, prototypeOf } from '../patch.ts';

const NativeDate = Date;

/** The browser expires cookies by the real date, so an expiry that the game gives is moved by the difference. */
export function shiftCookieExpiry(realLeadMs: () => number): void {
  const shift = (whole: string, name: string, date: string): string => {
    const expiresMs = NativeDate.parse(date);
    return Number.isNaN(expiresMs) ? whole : name + new NativeDate(expiresMs + realLeadMs()).toUTCString();
  };
  patchAccessor(prototypeOf('Document'), 'cookie', ({ set }) => ({
    set(cookie) {
      set.call(this, String(cookie).replace(/(;\s*expires\s*=)([^;]*)/i, shift));
    },
  }));
  patchMethod(
    prototypeOf('CookieStore'),
    'set',
    (native) =>
      function (...args) {
        const [cookie] = args;
        return native.apply(this, cookie?.expires ? [{ ...cookie, expires: +cookie.expires + realLeadMs() }] : args);
      },
  );
}
