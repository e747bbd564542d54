// Folders of files in IndexedDB, which several tabs can change without losing each other's work.
//
// Each file has a version. A change names the versions that it saw, and is refused whole if one has moved on.

import type { Bytes, Files } from "./protocol.ts";

const [BYTES, VERSIONS] = ["bytes", "versions"];
/** The version under this path stands for the folder itself. */
const ITSELF = "";

/** Null removes a file. */
export type Changes = Map<string, Bytes | null>;

/** Another tab has changed or deleted what this one was about to change. */
export class Conflict extends Error {}

export const settled = <Value>(request: IDBRequest<Value>) =>
  new Promise<Value>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export const finished = (transaction: IDBTransaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

export const newVersion = () => crypto.getRandomValues(new BigUint64Array(1)).join("");
const within = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** A folder as it was when it was read, with this tab's own changes since. */
export class Folder {
  constructor(
    readonly id: string,
    private readonly database: IDBDatabase | undefined,
    readonly files: Files = new Map(),
    readonly versions = new Map<string, string>(),
  ) {}

  /** The paths under a subfolder, at any depth. */
  paths(subfolder: string): string[] {
    const inside = [...this.files.keys()].filter((path) => path.startsWith(`${subfolder}/`));
    return inside.sort(new Intl.Collator("en", { numeric: true }).compare);
  }

  under(...subfolders: string[]): Files {
    return new Map([...this.files].filter(([path]) => subfolders.some((name) => path.startsWith(`${name}/`))));
  }

  /** The changes that leave just `files` in a subfolder. */
  replacing(subfolder: string, files: Files): Changes {
    const added = [...files].map(([path, bytes]) => [`${subfolder}/${path}`, bytes] as const);
    return new Map([...this.paths(subfolder).map((path) => [path, null] as const), ...added]);
  }

  async change(changes: Changes): Promise<void> {
    const version = newVersion();
    await this.persist(changes, version);
    this.versions.set(ITSELF, this.versions.get(ITSELF) ?? version);
    for (const [path, bytes] of changes) {
      if (bytes) {
        this.files.set(path, bytes);
        this.versions.set(path, version);
      } else {
        this.files.delete(path);
        this.versions.delete(path);
      }
    }
  }

  private async persist(changes: Changes, version: string): Promise<void> {
    const transaction = this.database?.transaction([BYTES, VERSIONS], "readwrite");
    if (!transaction) {
      return;
    }
    const [contents, versions] = [transaction.objectStore(BYTES), transaction.objectStore(VERSIONS)];
    const paths = [ITSELF, ...changes.keys()];
    const found = await Promise.all(paths.map((path) => settled(versions.get([this.id, path]))));
    if (paths.some((path, index) => found[index] !== this.versions.get(path))) {
      throw new Conflict();
    }
    versions.put(this.versions.get(ITSELF) ?? version, [this.id, ITSELF]);
    for (const [path, bytes] of changes) {
      if (bytes) {
        contents.put(bytes, [this.id, path]);
        versions.put(version, [this.id, path]);
      } else {
        contents.delete([this.id, path]);
        versions.delete([this.id, path]);
      }
    }
    await finished(transaction);
  }
}

/** Where the browser keeps nothing, they are in memory. */
export class Folders {
  private database: IDBDatabase | undefined;
  /** As each was last read whole, so that a class's photos are not read again at each step. */
  private readonly known = new Map<string, Folder>();

  constructor(private readonly name: string) {}

  get isKept(): boolean {
    return this.database !== undefined;
  }

  async open(): Promise<void> {
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () => [BYTES, VERSIONS].map((name) => opening.result.createObjectStore(name));
    this.database = await settled(opening);
  }

  /** Fails with a `Conflict` if there is one of that id. */
  async create(id: string, files: Files): Promise<Folder> {
    const folder = new Folder(id, this.database);
    await folder.change(files);
    this.known.set(id, folder);
    return folder;
  }

  /** Each folder's paths. */
  async list(): Promise<Map<string, string[]>> {
    const stored = this.database?.transaction(VERSIONS).objectStore(VERSIONS);
    if (!stored) {
      return new Map([...this.known].map(([id, folder]) => [id, [...folder.files.keys()]]));
    }
    const listed = new Map<string, string[]>();
    for (const [id, path] of (await settled(stored.getAllKeys())) as [string, string][]) {
      // A folder's own key comes before those of its files.
      path === ITSELF ? listed.set(id, []) : listed.get(id)?.push(path);
    }
    return listed;
  }

  async file(id: string, path: string): Promise<Bytes | undefined> {
    const stored = this.database?.transaction(BYTES).objectStore(BYTES);
    return stored ? settled(stored.get([id, path])) : this.known.get(id)?.files.get(path);
  }

  /** As it is now. Earlier readings of it do not change. */
  async read(id: string): Promise<Folder | undefined> {
    const [earlier, transaction] = [this.known.get(id), this.database?.transaction([BYTES, VERSIONS])];
    if (!transaction) {
      return earlier;
    }
    const stored = transaction.objectStore(VERSIONS);
    const [keys, found] = await Promise.all([
      settled(stored.getAllKeys(within(id))),
      settled(stored.getAll(within(id))),
    ]);
    const versions = new Map((keys as [string, string][]).map(([, path], index) => [path, found[index]]));
    const file = async (path: string): Promise<[string, Bytes]> => {
      const same = earlier?.versions.get(path) === versions.get(path) && earlier?.files.get(path);
      return [path, same || (await settled(transaction.objectStore(BYTES).get([id, path])))];
    };
    const files = new Map(await Promise.all([...versions.keys()].filter((path) => path !== ITSELF).map(file)));
    const folder = new Folder(id, this.database, files, versions);
    this.known.clear();
    this.known.set(id, folder);
    return versions.has(ITSELF) ? folder : undefined;
  }

  async delete(id: string): Promise<void> {
    this.known.delete(id);
    const transaction = this.database?.transaction([BYTES, VERSIONS], "readwrite");
    if (transaction) {
      transaction.objectStore(BYTES).delete(within(id));
      transaction.objectStore(VERSIONS).delete(within(id));
      await finished(transaction);
    }
  }

  async erase(): Promise<void> {
    await Promise.all([...(await this.list()).keys()].map((id) => this.delete(id)));
  }
}
