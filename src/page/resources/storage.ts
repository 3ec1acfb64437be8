function storages(): Storage[] {
  try {
    return [localStorage, sessionStorage];
  } catch {
    // Workers and sandboxed frames have none.
    return [];
  }
}

/** Returns a function whose first call saves web storage and whose later calls put that state back. */
export function storageRestorer(): () => void {
  let saved: { storage: Storage; items: [string, string][] }[] | undefined;
  return () => {
    saved ??= storages().map((storage) => ({ storage, items: Object.entries(storage) }));
    for (const { storage, items } of saved) {
      storage.clear();
      for (const [key, value] of items) storage.setItem(key, value);
    }
  };
}
