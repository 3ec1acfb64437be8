/** Derives a value from each object only once. */
export function remembering<Source extends object, T>(derive: (source: Source) => T): (source: Source) => T {
  const known = new WeakMap<Source, T>();
  return (source) => {
    if (!known.has(source)) known.set(source, derive(source));
    return known.get(source) as T;
  };
}
