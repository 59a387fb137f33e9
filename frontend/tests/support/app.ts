import type { Page } from "@playwright/test";
import type { Methods } from "../../src/api/generated";
import type { Route } from "../../src/navigation";
import { binary, dist, type Server, serve } from "./programs";
import { World } from "./world";

/** App is a world with the real backend running in it, and a page for its window. */
export class App extends World {
  private bridge?: Server;
  private remembering = 0;

  constructor(readonly page: Page) {
    super();
    const count = (step: number) => (request: { url(): string }) => {
      if (request.url().endsWith("method=Remember")) this.remembering += step;
    };
    page.on("request", count(1)).on("requestfinished", count(-1)).on("requestfailed", count(-1));
  }

  /** start runs the backend, with the Loop paused. The fixture has done so already. */
  async start() {
    this.bridge ??= await serve("ropewalk-bridge", ["-dist", dist], this.env);
    return this.bridge.address;
  }

  /** loseSandbox starts the backend again, as on a Linux with neither bubblewrap nor Landlock. */
  async loseSandbox() {
    await this.bridge?.stop();
    await this.sh("rm -f bin/bwrap", ".");
    this.bridge = await serve("ropewalk-sim", ["without-landlock", binary("ropewalk-bridge"), "-dist", dist], this.env);
  }

  /** call runs a use case of the backend, for arranging what rope has no command for. */
  async call<M extends keyof Methods>(method: M, request: Methods[M]["request"]): Promise<Methods[M]["response"]> {
    const address = `${await this.start()}/bridge/call?method=${method}`;
    const response = await fetch(address, { method: "POST", body: JSON.stringify(request) });
    const { result, error } = await response.json();
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /** open loads the window, at a route or else where it was left. */
  async open(route?: Route) {
    if (route) await this.call("Remember", { key: "route", value: JSON.stringify(route) });
    await this.page.goto(await this.start());
  }

  /** quit ends the backend and leaves the page. SIGKILL is a crash. */
  async quit(signal?: "SIGKILL") {
    // A test types and quits faster than a hand can, so the page first gets to send what it was given.
    do await this.page.evaluate(() => new Promise(requestAnimationFrame));
    while (this.remembering > 0);
    await this.page.goto("about:blank");
    await this.bridge?.stop(signal);
    this.bridge = undefined;
  }

  async relaunch(signal?: "SIGKILL") {
    await this.quit(signal);
    await this.open();
  }

  /** pickFolder sets what the native folder dialog will answer. */
  pickFolder(folder: string) {
    return this.page.evaluate((folder) => Object.assign(window.bridge, { folder }), folder);
  }

  /** openedLinks lists what has gone to the system's browser. */
  openedLinks(): Promise<string[]> {
    return this.page.evaluate(() => window.bridge.opened);
  }

  /** emit raises one of the native window's events. */
  emit(name: string, detail?: unknown) {
    return this.page.evaluate(([name, detail]) => window.bridge.emit(name, detail), [name, detail]);
  }

  override async close() {
    await this.bridge?.stop();
    await super.close();
  }
}
