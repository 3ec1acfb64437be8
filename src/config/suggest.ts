import { closest, distance } from 'fastest-levenshtein';

/** The sentence that follows an unknown name: the near miss if there is one, else the choices. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There is none to choose from.';
  const nearest = closest(name.toLowerCase(), known);
  const near =
    distance(name.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, name.length / 3) || nearest.startsWith(name);
  return near ? `Did you mean "${nearest}"?` : `Choose from ${known.join(', ')}.`;
}
