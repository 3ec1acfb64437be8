import { PAGE_KEY, type PageOptions, RUNTIME_URL, WRITES_HELD_KEY } from '../model/page-api.ts';
import bundle from '../page/main.ts?bundle';

/** The runtime, as an expression in the page. */
export const RUNTIME = `globalThis[Symbol.for('${PAGE_KEY}')]`;

/** The script that holds back, or lets through, the writes that interception cannot see. */
export const writesHeldScript = (held: boolean): string =>
  `void Object.defineProperty(globalThis, Symbol.for('${WRITES_HELD_KEY}'), { value: ${held}, configurable: true });`;

/** Games name their own classes `Event`, `Map` or `Element`, so the runtime takes these before any game code runs. */
const KEPT_GLOBALS =
  'Array,Element,Error,Event,FocusEvent,Map,Math,Node,Number,Object,Promise,Reflect,Set,String,Symbol,URL,WeakMap,WeakRef,WeakSet,dispatchEvent';
/** V8 otherwise compiles each function when it is first called. */
const COMPILE_WHOLE = '//# allFunctionsCalledOnLoad\n';

/** The script that installs the runtime. */
export const runtimeWith = (options: PageOptions, whole = false): string =>
  `${whole ? COMPILE_WHOLE : ''}((LOOP_AUDIT_OPTIONS, {${KEPT_GLOBALS}}) => {(() => {${bundle}})()})(${JSON.stringify(options)}, globalThis)\n//# sourceURL=${RUNTIME_URL}`;
