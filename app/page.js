// Runs in the native window once the page has loaded.
(() => {
  // The window has no way back from another page, so links go to the browser and a stray file goes nowhere.
  const followLink = (event) => {
    const link = event.target.closest?.("a[href]");
    if (!link || event.defaultPrevented || link.getAttribute("href").startsWith("#")) return;
    event.preventDefault();
    if (event.button < 2) window.go.app.Window.OpenLink(link.href).catch(console.warn);
  };
  addEventListener("click", followLink);
  addEventListener("auxclick", followLink);
  // Unless the page accepts the drag, no drop event comes, and the web view opens the file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => event.preventDefault());

  const quitOnShortcut = (event) => {
    const isQuit = event.ctrlKey && !event.altKey && !event.shiftKey && event.key.toLowerCase() === "q";
    if (isQuit && !navigator.platform.startsWith("Mac")) window.go.app.Window.Quit();
  };
  addEventListener("keydown", quitOnShortcut, true);
})();
