export type SavedScore<T> = T & {
  /** Sent with every attempt, so that a server can tell a retry from a new score. */
  id: string;
  status: 'pending' | 'verified' | 'rejected';
};

export const isScore = (entry?: { score: number }): boolean => Number.isFinite(entry?.score);

/** Servers send numbers as text, and 0.1.0 stored them so. */
export function withNumericScore<Entry extends { id?: string; score: unknown }>(entry: Entry): Entry {
  const isText = entry?.id && typeof entry.score === 'string' && entry.score.trim() !== '';
  return isText ? { ...entry, score: Number(entry.score) } : entry;
}

/** An answer cannot take an entry's id or score away. */
export function merged<Entry extends SavedScore<{ score: number }>>(entry: Entry, answer: object): Entry {
  const both = withNumericScore({ ...entry, ...answer, id: entry.id });
  return isScore(both) ? both : { ...both, score: entry.score };
}

function fieldsIn(body: string): object {
  try {
    return body.trim().startsWith('{') ? JSON.parse(body) : {};
  } catch {
    return {};
  }
}

/** The fields to merge, or nothing when it is worth another try. A whole page is a sign-in page, so it counts as an outage. */
export async function post(url: string, { status, ...entry }: SavedScore<object>, signal: AbortSignal) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(entry), signal });
  if (response.status === 400 || response.status === 422) return { status: 'rejected' };
  if (!response.ok) return undefined;
  const body = await response.text();
  return /^\s*<[\s\S]*?(?<=<)(!doctype|html|head|body|meta)\b/i.test(body)
    ? undefined
    : { ...fieldsIn(body), status: 'verified' };
}
