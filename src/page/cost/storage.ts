import { beforeMethod, prototypeOf } from '../patch.ts';

let databaseWrites: number | undefined;

function watchDatabases(): void {
  databaseWrites = 0;
  for (const [owner, name] of [
    ['IDBObjectStore', 'add'],
    ['IDBObjectStore', 'put'],
    ['IDBCursor', 'update'],
  ] as const) {
    beforeMethod(prototypeOf(owner), name, () => {
      databaseWrites = (databaseWrites ?? 0) + 1;
    });
  }
}

export function storageState(): string {
  if (databaseWrites === undefined) watchDatabases();
  try {
    return [databaseWrites, document.cookie, ...Object.entries(localStorage).sort()].join('\n');
  } catch {
    // A worker or a sandboxed frame has neither cookies nor localStorage.
    return String(databaseWrites);
  }
}
