// What the native window gives the front end, over HTTP. Tests steer it through window.bridge.
(() => {
  const events = new EventTarget();
  const bridge = {
    folder: "",
    opened: [],
    emit: (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail })),
    ...window.bridge,
  };
  const post = async (action, body) => {
    const response = await fetch(`/bridge/${action}`, { method: "POST", body });
    const text = await response.text();
    if (!response.ok) throw text;
    return text;
  };
  const Window = {
    Call: (method, request) => post(`call?${new URLSearchParams({ method })}`, request),
    Status: async () => JSON.parse(await post("status")),
    TakeOver: () => post("take-over"),
    PickFolder: async () => window.bridge.folder,
    PickSaveFile: async (name) => window.bridge.folder && `${window.bridge.folder}/${name}`,
    OpenLink: async (url) => {
      await post("link", url);
      window.bridge.opened.push(url);
    },
    Quit: () => post("quit").catch(() => {}),
  };
  const EventsOn = (name, listen) => {
    const listener = (event) => listen(event.detail);
    events.addEventListener(name, listener);
    return () => events.removeEventListener(name, listener);
  };
  new EventSource("/bridge/status-changes").onmessage = () => bridge.emit("status");
  Object.assign(window, { bridge, go: { app: { Window } }, runtime: { EventsOn } });
})();
