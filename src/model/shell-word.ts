/** PowerShell reads a comma as a list, and a leading @ as a variable. */
const BARE = /^[\w+:./-][\w@+=:./-]*$/;
/** What sh, cmd or PowerShell acts on between double quotes. PowerShell takes curly quotes for straight ones. */
const LIVE_IN_QUOTES = /["“”„$`\\!%\n]/;

const forPosix = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * Both of Windows' shells read a doubled quote as one, and cmd then stays inside the quotes, where `&` is text. They share
 * no way to write `$` or a backtick: these are escaped for PowerShell, which would run them.
 */
const forWindows = (text: string): string =>
  `"${text
    .replace(/(\\+)("|$)/g, '$1$1$2')
    .replaceAll('"', '""')
    .replace(/[“”„$`]/g, '`$&')
    .replaceAll('\n', ' ')}"`;

/** One word of a command to copy. Reports travel, so it suits every shell where it can, and else this system's. */
export function shellWord(text: string, platform = process.platform): string {
  if (BARE.test(text)) return text;
  if (!LIVE_IN_QUOTES.test(text)) return `"${text}"`;
  return platform === 'win32' ? forWindows(text) : forPosix(text);
}
