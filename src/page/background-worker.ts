// Runs first in shared and service workers, which get no runtime. A shared worker's way to the network is built before
// the debugger hears of it, so interception misses its requests.
import { areWritesHeld, guardSockets } from './held-writes.ts';
import { patchMethod, prototypeOf } from './patch.ts';

const ACCEPTED = 'data:application/json,{}';
const isHeld = (method: unknown = 'GET'): boolean => areWritesHeld() && !/^(GET|HEAD)$/i.test(String(method));

guardSockets();
patchMethod(
  globalThis,
  'fetch',
  (native) =>
    (...args) =>
      isHeld(args[1]?.method ?? args[0]?.method) ? native(ACCEPTED) : native(...args),
);
patchMethod(
  prototypeOf('XMLHttpRequest'),
  'open',
  (native) =>
    function (...args) {
      return native.apply(this, isHeld(args[0]) ? ['GET', ACCEPTED, ...args.slice(2, 3)] : args);
    },
);
