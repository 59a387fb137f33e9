// Runs in the native window once the page has loaded.
(() => {
  // The window has no way back from another page, so links go to the browser and dropped files go nowhere.
  const followLink = (event) => {
    const link = event.target.closest?.("a[href]");
    if (!link || event.defaultPrevented || link.getAttribute("href").startsWith("#")) return;
    event.preventDefault();
    if (event.button < 2) window.go.app.Window.OpenLink(link.href).catch(console.warn);
  };
  addEventListener("click", followLink);
  addEventListener("auxclick", followLink);
  addEventListener("drop", (event) => event.preventDefault());

  const quitOnShortcut = (event) => {
    const isQuit = event.ctrlKey && !event.altKey && !event.shiftKey && event.key.toLowerCase() === "q";
    if (isQuit && !navigator.platform.startsWith("Mac")) window.go.app.Window.Quit();
  };
  addEventListener("keydown", quitOnShortcut, true);
})();
