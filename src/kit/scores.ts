import { isScore, merged, post, type SavedScore, withNumericScore } from './score-server.ts';

export interface ScoresOptions<T> {
  /** The key in `localStorage`. */
  key: string;
  /** Each score is posted there as JSON. */
  url: string;
  /** How many scores the table holds. Default 10. */
  limit?: number;
  /** Gets the table, best first, after each change. */
  onChange?(table: SavedScore<T>[]): void;
}

export interface Scores<T> {
  /** Best first. */
  list(): SavedScore<T>[];
  /** Saves the score before it returns. It never waits for the server. */
  submit(entry: T): void;
  /** Posts what is pending, also from earlier visits, and keeps trying. Safe to repeat. */
  start(): void;
  /** Leaves no timer, request or listener. What is pending stays saved. */
  stop(): void;
}

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;
const TIMEOUT_MS = 10_000;
/** Scores below the table are kept until they are posted, down to this place. */
const BACKLOG = 100;

/** A table of high scores that lives in the browser and is verified by a server in the background. */
export function createScores<T extends { score: number }>(options: ScoresOptions<T>): Scores<T> {
  const { key, url, limit = 10, onChange } = options;
  let saved: SavedScore<T>[] = [];
  let unsaved = false;
  let started = false;
  let retryMs = FIRST_RETRY_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let posting: AbortController | undefined;
  /** The ids whose last attempt failed, the longest ago first. */
  let failed: string[] = [];

  /** Storage is read each time, since another tab may have written to it. */
  function read(): SavedScore<T>[] {
    try {
      if (!unsaved)
        saved = JSON.parse(localStorage.getItem(key) ?? '[]')
          .map(withNumericScore)
          .filter(isScore);
    } catch {
      // Storage is barred or holds something else: the copy in memory stands.
    }
    return saved;
  }

  function write(scores: SavedScore<T>[]): void {
    saved = scores
      .sort((a, b) => b.score - a.score)
      .filter(({ status }, place) => place < limit || (status === 'pending' && place < BACKLOG));
    try {
      localStorage.setItem(key, JSON.stringify(saved));
      unsaved = false;
    } catch {
      unsaved = true;
    }
    onChange?.(saved.slice(0, limit));
  }

  /** Entries take turns, so that one that the server cannot handle holds up no other. */
  const nextInTurn = (): SavedScore<T> | undefined =>
    read()
      .filter(({ status }) => status === 'pending')
      .sort((a, b) => failed.indexOf(a.id) - failed.indexOf(b.id))[0];

  async function postNext(): Promise<void> {
    const next = nextInTurn();
    if (!started || posting || !next) return;
    const attempt = new AbortController();
    posting = attempt;
    clearTimeout(timer);
    timer = setTimeout(() => attempt.abort(), TIMEOUT_MS);
    const answer = await post(url, next, attempt.signal).catch(() => undefined);
    if (posting !== attempt) return;
    posting = undefined;
    clearTimeout(timer);
    failed = [...failed.filter((id) => id !== next.id), ...(answer ? [] : [next.id])].slice(-BACKLOG);
    const isRetry = failed.includes(nextInTurn()?.id ?? '');
    timer = setTimeout(postNext, answer ? 0 : isRetry ? retryMs : FIRST_RETRY_MS);
    if (answer) retryMs = FIRST_RETRY_MS;
    else if (isRetry) retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
    if (answer) write(read().map((entry) => (entry.id === next.id ? merged(entry, answer) : entry)));
  }

  return {
    list: () => read().slice(0, limit),
    submit(entry) {
      if (!isScore(entry)) throw new TypeError('score must be a finite number');
      // `crypto.randomUUID` is missing on plain HTTP.
      const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
      write([...read(), { ...entry, id, status: 'pending' }]);
      postNext();
    },
    start() {
      if (started) return;
      started = true;
      addEventListener('online', postNext);
      postNext();
    },
    stop() {
      started = false;
      removeEventListener('online', postNext);
      clearTimeout(timer);
      posting?.abort();
      posting = undefined;
    },
  };
}
