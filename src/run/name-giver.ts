/** Gives names that are unique also where letter case does not count. */
export function nameGiver(reserved: string[] = []): (stem: string) => string {
  const taken = new Set(reserved);
  const counts = new Map<string, number>();
  return (stem) => {
    let name = stem;
    let count = counts.get(stem) ?? 1;
    while (taken.has(name.toLowerCase())) name = `${stem}-${++count}`;
    counts.set(stem, count);
    taken.add(name.toLowerCase());
    return name;
  };
}
