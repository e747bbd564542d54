// What must outlive a reload: small values in localStorage, and files in IndexedDB.

import type { Bytes, Files } from "./protocol.ts";
import { Folders, settled } from "./records.ts";

const PREFIX = "search:";
const FILES = "files";

export class Store {
  readonly exams = new Folders("search-exams");
  private readonly files: Files = new Map();
  private readonly values = new Map<string, unknown>();
  private database: IDBDatabase | undefined;

  /** Where the browser keeps nothing, `onLoss` is called and the page works from memory. */
  constructor(private readonly onLoss: () => void) {}

  async open(): Promise<void> {
    try {
      await this.exams.open();
      const opening = indexedDB.open("search", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
      this.database = await settled(opening);
      const stored = this.database.transaction(FILES).objectStore(FILES);
      const [paths, contents] = await Promise.all([settled(stored.getAllKeys()), settled(stored.getAll())]);
      for (const [index, path] of paths.entries()) {
        this.files.set(String(path), contents[index]);
      }
    } catch {
      this.onLoss();
    }
  }

  get<Value>(key: string, otherwise: Value): Value {
    try {
      return (this.values.get(key) as Value) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /** A value of this tab's own, which outlives a reload but not the tab. */
  ofTab<Value>(key: string, otherwise: Value): Value {
    try {
      return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  setOfTab(key: string, value: unknown): void {
    try {
      sessionStorage.setItem(PREFIX + key, JSON.stringify(value ?? null));
    } catch {
      this.onLoss();
    }
  }

  set(key: string, value: unknown): void {
    this.values.set(key, value);
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
    } catch {
      this.onLoss();
    }
  }

  file(path: string): Bytes | undefined {
    return this.files.get(path);
  }

  /** The paths in a folder, at any depth. The folder "" holds the files that are in no other. */
  paths(folder: string): string[] {
    return [...this.files.keys()].filter((path) => folderOf(path) === folder).sort();
  }

  /** What a command line can reach. A class's archive is too heavy to go with every request. */
  filesFor(words: string[]): Files {
    const folders = new Set(["", ...words.map((word) => word.split("/")[0])]);
    return new Map([...this.files].filter(([path]) => folders.has(folderOf(path))));
  }

  add(files: Files): Promise<void> {
    return this.change([], files);
  }

  /** Makes `files` the whole content of a folder. */
  replace(folder: string, files: Files): Promise<void> {
    const inside = [...files].map(([path, bytes]) => [`${folder}/${path}`, bytes] as const);
    return this.change(this.paths(folder), new Map(inside));
  }

  async erase(): Promise<void> {
    await this.change([...this.files.keys()], new Map());
    this.values.clear();
    await this.exams.erase();
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage).filter((key) => key.startsWith(PREFIX))) {
        storage.removeItem(key);
      }
    }
  }

  private async change(removed: string[], added: Files): Promise<void> {
    for (const path of removed) {
      this.files.delete(path);
    }
    for (const [path, bytes] of added) {
      this.files.set(path, bytes);
    }
    await this.persist(removed, added).catch(this.onLoss);
  }

  private persist(removed: string[], added: Files): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const transaction = this.database?.transaction(FILES, "readwrite");
      if (!transaction) {
        return reject();
      }
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
      const stored = transaction.objectStore(FILES);
      for (const path of removed) {
        stored.delete(path);
      }
      for (const [path, bytes] of added) {
        stored.put(bytes, path);
      }
    });
  }
}

const folderOf = (path: string) => path.slice(0, Math.max(0, path.indexOf("/")));
