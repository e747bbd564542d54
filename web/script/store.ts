// What must outlive a reload: small values in localStorage, and files in IndexedDB.
//
// A student's work is their problems and their drafts. One rule guards it, on every screen: a write destroys only
// what the same screen has itself just written. Anything else that it displaces is kept as an earlier version.

import type { Bytes, Files } from "./protocol.ts";
import { Folders, finished, newVersion, settled } from "./records.ts";

const PREFIX = "search:";
const FILES = "files";
/** Earlier versions are stored among the files, so that one transaction both displaces and keeps. */
const EARLIER = "/earlier/";
/** Of each problem or draft. */
const MOST_VERSIONS = 10;

/** A problem has bytes, and a draft has JSON. */
type Content = Bytes | string;
export type Cause = "edited" | "replaced" | "deleted" | "otherTab";

export interface Version {
  id: string;
  /** The path of a problem, or the key of a draft. */
  key: string;
  label: string;
  content: Content;
  cause: Cause;
  time: number;
}

export interface Listener {
  /** The browser keeps nothing, and the page works from memory. */
  onLoss(): void;
  onDisplaced(version: Version): void;
}

function isSame(one: Content | undefined, other: Content | undefined): boolean {
  if (typeof one !== "object" || typeof other !== "object") {
    return one === other;
  }
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

export class Store {
  readonly exams = new Folders("search-exams");
  private files: Files = new Map();
  private versions: Version[] = [];
  /** Each draft, as this screen last saw it. */
  private readonly drafts = new Map<string, string | undefined>();
  /** The problems and drafts that this screen has written. */
  private readonly written = new Set<string>();
  /** The values that the browser would not keep. */
  private readonly unkept = new Map<string, string>();
  private readonly ownValues = new Map<string, string>();
  private database: IDBDatabase | undefined;
  private writes = 0;
  private hasFailed = false;

  constructor(private readonly listener: Listener) {}

  async open(): Promise<void> {
    try {
      await this.exams.open();
      const opening = indexedDB.open("search", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
      this.database = await settled(opening);
    } catch {
      this.lose();
    }
  }

  /** Takes in what other tabs have done. Each screen starts with this. */
  async beginScreen(): Promise<void> {
    await this.readAll().catch(() => this.lose());
    this.written.clear();
    this.drafts.clear();
  }

  /** A setting, which all tabs share and any may replace. */
  get<Value>(key: string, otherwise: Value): Value {
    try {
      return JSON.parse(this.text(key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  set(key: string, value: unknown): void {
    this.setText(key, JSON.stringify(value));
  }

  /** A value of this tab's own, which outlives a reload but not the tab. */
  ofTab<Value>(key: string, otherwise: Value): Value {
    try {
      return JSON.parse(this.ownValues.get(key) ?? sessionStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  setOfTab(key: string, value: unknown): void {
    const text = JSON.stringify(value ?? null);
    this.ownValues.set(key, text);
    try {
      sessionStorage.setItem(PREFIX + key, text);
    } catch {
      this.listener.onLoss();
    }
  }

  /** Work that is no file, such as a practice. */
  draft<Value>(key: string, otherwise: Value): Value {
    this.drafts.set(key, this.text(key));
    return this.get(key, otherwise);
  }

  /** `label` names it among the earlier versions. */
  keepDraft(key: string, label: string, value: unknown): void {
    this.writeDraft(key, label, JSON.stringify(value), "edited");
  }

  file(path: string): Bytes | undefined {
    return this.files.get(path);
  }

  /** The paths in a folder, at any depth. The folder "" holds the problems. */
  paths(folder: string): string[] {
    return [...this.files.keys()].filter((path) => folderOf(path) === folder).sort();
  }

  /** What a command line can reach. A class's archive is too heavy to go with every request. */
  filesFor(words: string[]): Files {
    const folders = new Set(["", ...words.map((word) => word.split("/")[0])]);
    return new Map([...this.files].filter(([path]) => folders.has(folderOf(path))));
  }

  add(files: Files): Promise<void> {
    return this.change(files, "replaced");
  }

  edit(path: string, bytes: Bytes): Promise<void> {
    return this.change(new Map([[path, bytes]]), "edited");
  }

  delete(path: string): Promise<void> {
    return this.change(new Map([[path, undefined]]), "deleted");
  }

  rename(from: string, to: string): Promise<void> {
    return this.change(new Map([[to, this.file(from)]]).set(from, undefined), "replaced");
  }

  /** Makes `files` the whole content of a folder. Folders hold only copies, so nothing of them is kept. */
  replace(folder: string, files: Files): Promise<void> {
    const inside = [...files].map(([path, bytes]) => [`${folder}/${path}`, bytes] as const);
    const removed = this.paths(folder).map((path) => [path, undefined] as const);
    return this.change(new Map([...removed, ...inside]), "replaced");
  }

  /** The newest comes first. */
  earlier(): Version[] {
    return this.versions.toReversed();
  }

  /** What it displaces is kept in its turn. */
  async restore({ id, key, label, content }: Version): Promise<void> {
    if (typeof content === "string") {
      this.draft(key, null);
      this.writeDraft(key, label, content, "replaced");
    } else {
      await this.add(new Map([[key, content]]));
    }
    await this.transact((stored) => this.forget(id, stored));
  }

  async erase(): Promise<void> {
    for (const map of [this.files, this.drafts, this.unkept, this.ownValues]) {
      map.clear();
    }
    this.versions = [];
    await this.transact((stored) => stored?.clear());
    await this.exams.erase();
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage).filter((key) => key.startsWith(PREFIX))) {
        storage.removeItem(key);
      }
    }
  }

  /** The rule. Says why what was `found` must be kept, if it must. `seen` is what this screen took to be there. */
  private causeToKeep(key: string, cause: Cause, [found, seen, next]: (Content | undefined)[]): Cause | undefined {
    const isOwn = this.written.has(key);
    this.written.add(key);
    if (!found?.length || isSame(found, next)) {
      return undefined;
    }
    if (!isSame(found, seen)) {
      return "otherTab";
    }
    // To select everything and press a key is no small edit.
    const isSmallEdit = cause === "edited" && 2 * (next?.length ?? 0) >= found.length;
    return isOwn && isSmallEdit ? undefined : cause;
  }

  private putAside(displaced: Omit<Version, "id" | "time">, stored: IDBObjectStore | undefined): void {
    const time = Math.max(Date.now(), (this.versions.at(-1)?.time ?? 0) + 1);
    const version = { ...displaced, time, id: `${EARLIER}${time}-${newVersion()}` };
    this.versions.push(version);
    stored?.put(version, version.id);
    for (const { id } of this.versions.filter(({ key }) => key === version.key).slice(0, -MOST_VERSIONS)) {
      this.forget(id, stored);
    }
    this.listener.onDisplaced(version);
  }

  private forget(id: string, stored: IDBObjectStore | undefined): void {
    this.versions = this.versions.filter((version) => version.id !== id);
    stored?.delete(id);
  }

  private writeDraft(key: string, label: string, next: string, why: Cause): void {
    const content = this.text(key);
    const cause = this.causeToKeep(key, why, [content, this.drafts.get(key), next]);
    if (cause && content) {
      void this.transact((stored) => this.putAside({ key, label, content, cause }, stored));
    }
    this.drafts.set(key, next);
    this.setText(key, next);
  }

  /** Undefined removes a file. */
  private change(changes: Map<string, Bytes | undefined>, why: Cause): Promise<void> {
    return this.transact((stored) => {
      for (const [key, next] of changes) {
        const seen = this.files.get(key);
        const guard = (content: Bytes | undefined) => {
          const hasMoved = !next && [...changes.values()].some((other) => isSame(other, content));
          const cause = folderOf(key) === "" && !hasMoved && this.causeToKeep(key, why, [content, seen, next]);
          if (cause && content) {
            this.putAside({ key, label: key, content, cause }, stored);
          }
        };
        if (stored) {
          const found = stored.get(key);
          found.onsuccess = () => guard(found.result);
        } else {
          guard(seen);
        }
        next ? this.files.set(key, next) : this.files.delete(key);
        next ? stored?.put(next, key) : stored?.delete(key);
      }
    });
  }

  /** `work` runs at once, with no store if the browser gives none. */
  private async transact(work: (stored: IDBObjectStore | undefined) => unknown): Promise<void> {
    this.writes++;
    let transaction: IDBTransaction | undefined;
    try {
      transaction = this.database?.transaction(FILES, "readwrite");
    } catch {
      this.lose();
    }
    work(transaction?.objectStore(FILES));
    await (transaction && finished(transaction).catch(() => this.lose()));
  }

  private async readAll(): Promise<void> {
    // After a failure, the memory holds work that the database lacks.
    if (!this.database || this.hasFailed) {
      return;
    }
    const [writes, stored] = [this.writes, this.database.transaction(FILES).objectStore(FILES)];
    const [keys, contents] = await Promise.all([settled(stored.getAllKeys()), settled(stored.getAll())]);
    if (writes !== this.writes || this.hasFailed) {
      return this.readAll();
    }
    const all = keys.map((key, index) => [String(key), contents[index]] as const);
    this.files = new Map(all.filter(([key]) => !key.startsWith(EARLIER)));
    this.versions = all.filter(([key]) => key.startsWith(EARLIER)).map(([, version]) => version);
  }

  private text(key: string): string | undefined {
    try {
      return this.unkept.get(key) ?? localStorage.getItem(PREFIX + key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  private setText(key: string, text: string): void {
    try {
      localStorage.setItem(PREFIX + key, text);
      this.unkept.delete(key);
    } catch {
      this.unkept.set(key, text);
      this.listener.onLoss();
    }
  }

  private lose(): void {
    this.hasFailed = true;
    this.listener.onLoss();
  }
}

const folderOf = (path: string) => path.slice(0, Math.max(0, path.indexOf("/")));
