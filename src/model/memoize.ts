/** `load` runs once for each key. */
export function memoize<T, Key extends string = string>(load: (key: Key) => T): (key: Key) => T {
  const known = new Map<Key, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, load(key));
    return known.get(key) as T;
  };
}
