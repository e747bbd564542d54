// Files in and out: choosing, dropping and downloading.

import { button, type Child, h, row } from "../dom.ts";
import type { Page } from "../page.ts";
import type { Bytes, Files } from "../protocol.ts";

const NAMES_SHOWN = 4;
const KEEP_LINK_MS = 60_000;

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export function download(name: string, bytes: Bytes): void {
  // With this type, no browser opens a student's file as a page.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_LINK_MS);
}

export async function downloadZip(page: Page, name: string, files: Files): Promise<void> {
  download(name, (await page.engine.call("zip", {}, files)).output);
}

export async function read(list: FileList | null | undefined, onFiles: (files: Files) => unknown): Promise<void> {
  const entry = async (file: File) => [file.name, new Uint8Array(await file.arrayBuffer())] as const;
  try {
    const files = new Map(await Promise.all([...(list ?? [])].map(entry)));
    if (files.size > 0) {
      await onFiles(files);
    }
  } catch (error) {
    alert(error);
  }
}

/** A button that opens files, and on which they can be dropped. */
export function opener(label: string, name: string, onFiles: (files: Files) => unknown): HTMLElement {
  const input = h("input", { type: "file", multiple: true, ariaLabel: name });
  input.onchange = async () => {
    await read(input.files, onFiles);
    // The same file can then be chosen again.
    input.value = "";
  };
  const ondrop = (event: DragEvent) => {
    event.preventDefault();
    return read(event.dataTransfer?.files, onFiles);
  };
  return h("label", { className: "opener", ondrop }, label, input);
}

/** A field whose files are kept in one folder of the store. */
export function folderField(page: Page, label: string, folder: string) {
  const keep = async (files: Files) => {
    await page.store.replace(folder, files);
    page.refresh();
  };
  const names = page.store.paths(folder).map(nameOf);
  const listed = names.length > NAMES_SHOWN ? `${names.length} ${page.say.files}` : names.join(", ");
  const remove = button("×", () => keep(new Map()));
  remove.ariaLabel = `${page.say.remove}: ${listed}`;
  const chosen: Child[] = names.length > 0 ? [h("span", { className: "chosen" }, listed), remove] : [];
  const open = opener(page.say.chooseFile, label, keep);
  Object.assign(open.lastElementChild as Element, { id: `open-${folder}` });
  return h("div", { className: "field files" }, h("span", {}, label), row(open, ...chosen));
}
