// What outlives a reload. The format's version is in every name, so a page never misreads what another version kept.
// A browser may refuse to store, and the page then works without.

const PREFIX = "parsched.v1";

/** This tab's own value, or else the one that any tab kept last. */
export function recall(name: string): unknown {
  try {
    return JSON.parse(
      sessionStorage.getItem(`${PREFIX}.${name}`) ?? localStorage.getItem(`${PREFIX}.${name}`) ?? "null",
    );
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  const [key, json] = [`${PREFIX}.${name}`, JSON.stringify(value)];
  try {
    if (sessionStorage.getItem(key) !== json)
      for (const storage of [sessionStorage, localStorage]) storage.setItem(key, json);
  } catch {
    // Storage is turned off or full.
  }
}

type StoreName = "logs" | "runs";

let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(PREFIX);
    request.onupgradeneeded = () => {
      for (const name of ["logs", "runs"]) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return database;
}

/** The result of one request to an IndexedDB store, or undefined if the browser refused. */
export async function inStore<T>(
  name: StoreName,
  act: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T | undefined> {
  try {
    const transaction = (await open()).transaction(name, "readwrite");
    const request = act(transaction.objectStore(name));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch {
    return undefined;
  }
}
