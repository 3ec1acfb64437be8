import type { StateField } from '../../model/state-field.ts';
import type { Clock } from '../clock/clock.ts';
import { captureStack } from '../patch.ts';
import { engineRoots } from './engines.ts';

const MAX_OBJECTS = 6000;
const MAX_DEPTH = 9;
const MAX_ITEMS = 40;
const MAX_FIELDS = 1500;
const MAX_CLOSURES = 12;
/** A stack is slow to take, so a field's writes are looked at this many times. */
const MAX_STACKS = 6;
/** Engines keep the game's own callbacks under such names. */
const CALLBACK = /^_?(fn|callback|cb|update|onUpdate|listener|step|tick|loop|func)$/;
const MAX_KEYS = 400;

interface Scope {
  description: string;
  object: object;
}

export interface StateProbe {
  closures(): unknown[];
  addRoots(...roots: unknown[]): void;
  sample(): void;
  take(): StateField[];
}

const ownValue = (owner: object, key: string): unknown => Object.getOwnPropertyDescriptor(owner, key)?.value;
const isScopeList = (root: unknown): root is Scope[] => Array.isArray(root) && Object.getPrototypeOf(root) === null;

function isPlain(value: object): boolean {
  try {
    return (
      !ArrayBuffer.isView(value) &&
      !('nodeType' in value && value instanceof EventTarget) &&
      !(value instanceof EventTarget && 'window' in value)
    );
  } catch {
    // Another site's window, or a revoked proxy.
    return false;
  }
}

/**
 * The state witness: numbers reachable from globals, closures and scene graphs. It calls no getter. It holds what it
 * has seen and traps writes, so it is used only in a run of its own, to name things and to find who moves them.
 */
export function probeState(clock: Clock): StateProbe {
  const builtIn = new Set(Object.getOwnPropertyNames(globalThis));
  const fields = new Map<object, Map<string, StateField>>();
  /** Scopes come as copies, so their variables are known by name. */
  const variables = {};
  const callbacks = new Set<unknown>();
  let roots: [string, unknown][] = [];
  let startMs: number | undefined;
  let traps = 0;

  function trap(owner: object, key: string, field: StateField): void {
    const descriptor = Object.getOwnPropertyDescriptor(owner, key);
    if (!descriptor?.configurable || !descriptor.writable || Array.isArray(owner) || traps++ > MAX_FIELDS) return;
    let [value, stacks] = [descriptor.value, 0];
    const get = (): unknown => value;
    getters.add(get);
    Object.defineProperty(owner, key, {
      get,
      set(next) {
        const stack = next !== value && stacks++ < MAX_STACKS ? captureStack() : undefined;
        if (stack && !field.writers.includes(stack)) field.writers.push(stack);
        value = next;
      },
    });
  }
  const getters = new WeakSet<object>();

  function read(owner: object, key: string): unknown {
    const descriptor = Object.getOwnPropertyDescriptor(owner, key);
    return descriptor?.get && getters.has(descriptor.get) ? descriptor.get() : descriptor?.value;
  }

  function note(owner: object, key: string, path: string, value: number): void {
    const known = fields.get(owner) ?? new Map<string, StateField>();
    const field = known.get(key) ?? { path, timesMs: [], values: [], writers: [] };
    fields.set(owner, known.set(key, field));
    const timeMs = clock.nowMs - (startMs as number);
    if (field.timesMs.at(-1) === timeMs) return;
    const isFirstChange =
      field.values.length > 0 && field.values.every((old) => old === field.values[0]) && value !== field.values[0];
    if (isFirstChange && owner !== variables) trap(owner, key, field);
    field.timesMs.push(timeMs);
    field.values.push(value);
  }

  function sample(): void {
    startMs ??= clock.nowMs;
    const globals = Object.getOwnPropertyNames(globalThis).filter((name) => !builtIn.has(name));
    const named = [...roots, ...globals.map((name): [string, unknown] => [name, ownValue(globalThis, name)])];
    const queue: { value: object; path: string; depth: number }[] = [];
    const seen = new Set<unknown>([globalThis]);
    function visit(owner: object, key: string, path: string, value: unknown, depth: number): void {
      if (typeof value === 'number' && Number.isFinite(value)) note(owner, key, path, value);
      if (typeof value === 'function' && CALLBACK.test(key) && callbacks.size < MAX_CLOSURES) callbacks.add(value);
      if (typeof value !== 'object' || !value || seen.has(value) || depth > MAX_DEPTH || seen.size > MAX_OBJECTS)
        return;
      seen.add(value);
      if (isPlain(value)) queue.push({ value, path, depth });
    }
    for (const [name, value] of named) visit(variables, name, name, value, 0);
    for (const root of engineRoots()) visit(variables, 'scene', 'scene', root, 0);
    for (const { value, path, depth } of queue) {
      const isList = Array.isArray(value);
      const label = ownValue(value, 'name') ?? ownValue(value, 'label');
      const base = depth > 1 && typeof label === 'string' && /^[\w-]{2,24}$/.test(label) ? label : path;
      const keys = isList
        ? Array.from({ length: Math.min(value.length, MAX_ITEMS) }, (_, index) => `${index}`)
        : Object.keys(value).slice(0, MAX_KEYS);
      for (const key of keys)
        visit(value, key, isList ? `${base}[${key}]` : `${base}.${key}`, read(value, key), depth + 1);
    }
    roots = [];
  }

  return {
    sample,
    closures: () => [
      ...new Set([
        ...clock
          .pending()
          .map((task) => task.callback)
          .slice(-4),
        ...callbacks,
      ]),
    ],
    addRoots(...found) {
      for (const root of found) {
        if (!isScopeList(root)) roots.push(['this', root]);
        else {
          for (const { description, object } of Array.from(root)) {
            if (description !== 'Global')
              roots.push(...Object.keys(object).map((name): [string, unknown] => [name, ownValue(object, name)]));
          }
        }
      }
    },
    take: () =>
      [...fields.values()]
        .flatMap((known) => [...known.values()])
        .filter(({ values, writers }) => writers.length > 0 || new Set(values).size > 2)
        .slice(0, MAX_FIELDS),
  };
}
