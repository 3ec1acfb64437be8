import { resolve } from 'node:path';

/** Shows a file in the user's own browser. Where there is none, the path that was printed has to do. */
export async function openInBrowser(path: string): Promise<void> {
  const { default: open } = await import('open');
  await open(resolve(path)).then(
    (opener) => opener.on('error', () => {}),
    () => {},
  );
}
