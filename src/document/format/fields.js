// Keeps a draft of the sheet in the browser, and saves the filled sheet as a file.
// @ts-check

(async () => {
  // On a file, Chromium gives an empty store, which keeps nothing, to a page that asks before the
  // browser has seen it open. Any answer from the browser shows that it has.
  await Promise.allSettled([navigator.storage?.persisted()]);

  const fields = [...document.querySelectorAll("textarea")];
  const bar = /** @type {HTMLElement} */ (document.querySelector("footer"));
  const [save, clear] = bar.querySelectorAll("button");
  const key = `search sheet ${bar.dataset.sheet}`;

  /** @param {HTMLTextAreaElement} field */
  function fit(field) {
    // What is in the page's own text is also kept by the browser's "Save page".
    field.textContent = field.value;
    field.style.height = "";
    if (field.scrollHeight > field.clientHeight) field.style.height = `${field.scrollHeight}px`;
  }

  function keepDraft() {
    try {
      localStorage.setItem(key, JSON.stringify(fields.map((field) => field.value)));
    } catch {
      warn();
    }
  }

  function warn() {
    bar.querySelector("p")?.removeAttribute("hidden");
  }

  function restoreDraft() {
    try {
      /** @type {unknown} */
      const draft = JSON.parse(localStorage.getItem(key) ?? "null");
      if (Array.isArray(draft) && draft.length === fields.length) {
        for (const [index, field] of fields.entries()) field.value = String(draft[index]);
      }
    } catch {
      warn();
    }
  }

  function download() {
    const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    const copiedBar = /** @type {HTMLElement} */ (copy.querySelector("footer"));
    copiedBar.hidden = true;
    // The file has a draft of its own, so that it opens with what was saved in it.
    copiedBar.dataset.sheet = `${Date.now()} ${Math.random()}`;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([`<!DOCTYPE html>${copy.outerHTML}\n`], { type: "text/html" }));
    link.download = `${bar.dataset.file}.html`;
    link.click();
  }

  restoreDraft();
  for (const field of fields) {
    fit(field);
    field.addEventListener("input", () => {
      fit(field);
      keepDraft();
    });
    // Enter goes on to the next field, as a phone has no Tab key.
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      fields[fields.indexOf(field) + 1]?.focus();
    });
  }
  save?.addEventListener("click", download);
  clear?.addEventListener("click", () => {
    if (!confirm(clear.title)) return;
    for (const field of fields) {
      field.value = "";
      fit(field);
    }
    keepDraft();
  });
  bar.hidden = false;
})();
