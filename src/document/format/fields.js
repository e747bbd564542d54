// Keeps a draft of the sheet in the browser, saves the filled sheet as a file, and says which file to hand in.
// @ts-check

(async () => {
  /** @param {string} selector */
  const one = (selector, root = document.documentElement) => /** @type {HTMLElement} */ (root.querySelector(selector));
  one("[data-notice]").hidden = true;

  // On a file, Chromium gives an empty store, which keeps nothing, to a page that asks before the
  // browser has seen it open. Any answer from the browser shows that it has.
  await Promise.allSettled([navigator.storage?.persisted()]);

  const fields = [...document.querySelectorAll("textarea")];
  const bar = one("footer");
  const [save, clear] = bar.querySelectorAll("button");
  const draftKey = `search sheet ${bar.dataset.sheet}`;
  const savedKey = `${draftKey} saved`;
  const onScreen = () => JSON.stringify(fields.map((field) => field.value));
  const inThisFile = JSON.stringify(fields.map((field) => field.defaultValue));
  /** The file that was last saved from this one. */
  let saved = { name: "", answers: "" };

  /** A draft can make a blank file look complete, so the bar always says which file holds what is on screen. */
  function tell() {
    const answers = onScreen();
    const state = answers === inThisFile ? "held" : answers === saved.answers ? "saved" : "unsaved";
    const isUntouched = state === "held" && fields.every((field) => !field.value);
    for (const line of bar.querySelectorAll("[role=status] p")) {
      line.toggleAttribute("hidden", isUntouched || line.className !== state);
    }
    one(".saved b").textContent = saved.name;
  }

  /** @param {HTMLTextAreaElement[]} some */
  function fit(some) {
    for (const field of some) {
      // What is in the page's own text is also kept by the browser's "Save page".
      field.textContent = field.value;
      field.style.height = "";
    }
    const heights = some.map((field) => (field.scrollHeight > field.clientHeight ? `${field.scrollHeight + 1}px` : ""));
    for (const [index, field] of some.entries()) field.style.height = heights[index] ?? "";
  }

  function keep() {
    tell();
    try {
      localStorage.setItem(draftKey, onScreen());
      localStorage.setItem(savedKey, JSON.stringify(saved));
    } catch {
      warn();
    }
  }

  function warn() {
    one("[role=alert]", bar).hidden = false;
  }

  function restore() {
    try {
      /** @type {unknown} */
      const draft = JSON.parse(localStorage.getItem(draftKey) ?? "null");
      if (Array.isArray(draft) && draft.length === fields.length) {
        for (const [index, field] of fields.entries()) field.value = String(draft[index]);
      }
      saved = JSON.parse(localStorage.getItem(savedKey) ?? "null") ?? saved;
    } catch {
      warn();
    }
    fit(fields);
    tell();
  }

  function download() {
    const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    one("[data-notice]", copy).hidden = false;
    one("footer", copy).hidden = true;
    // The file has a draft of its own, so that it opens with what was saved in it.
    one("footer", copy).dataset.sheet = `${Date.now()} ${Math.random()}`;
    // With the time in it, the name is neither the blank sheet's nor an earlier save's.
    const [hours, minutes, seconds] = new Date().toTimeString().split(/[: ]/);
    saved = { name: `${bar.dataset.file}-${hours}h${minutes}m${seconds}.html`, answers: onScreen() };
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([`<!DOCTYPE html>${copy.outerHTML}\n`], { type: "text/html" }));
    link.download = saved.name;
    link.click();
    keep();
  }

  restore();
  // Another tab has the same sheet open.
  addEventListener("storage", ({ key }) => (key === draftKey || key === savedKey) && restore());
  // Lines wrap elsewhere once the phone is turned. Its keyboard changes only the height.
  let width = document.body.clientWidth;
  addEventListener("resize", () => {
    if (width !== document.body.clientWidth) fit(fields);
    width = document.body.clientWidth;
  });
  for (const field of fields) {
    field.addEventListener("input", () => {
      fit([field]);
      keep();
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
    for (const field of fields) field.value = "";
    fit(fields);
    keep();
  });
  bar.hidden = false;
})();
