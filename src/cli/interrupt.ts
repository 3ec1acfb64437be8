import { INTERRUPTS, interrupted } from '../model/errors.ts';

/** npm passes a terminal's Ctrl-C on to its child, which so gets it twice at once. */
const ECHO_MS = 500;

/** Aborts on the first Ctrl-C, so that what is finished is reported. A second one ends the process. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let firstMs: number | undefined;
  const interrupt = () => {
    firstMs ??= performance.now();
    if (performance.now() - firstMs > ECHO_MS) process.exit(130);
    controller.abort(interrupted());
  };
  for (const name of INTERRUPTS) process.on(name, interrupt);
  return controller.signal;
}
