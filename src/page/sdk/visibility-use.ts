import { VISIBILITY_SIGNAL } from '../../model/portal-profile.ts';
import { signal } from './stand-in.ts';

// A script of its own, for portals that forbid the Page Visibility API.
EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
  apply(add, target, args) {
    if (args[0] === 'visibilitychange') signal(VISIBILITY_SIGNAL);
    return Reflect.apply(add, target, args);
  },
});
