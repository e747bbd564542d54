// At an address, the page asks the browser to keep a copy of it. A file needs none.

export function keepOffline(): void {
  const { keeper } = document.documentElement.dataset;
  if (keeper && "serviceWorker" in navigator) {
    // Where this is refused, the page still works online.
    navigator.serviceWorker.register(keeper).catch(() => undefined);
  }
}
