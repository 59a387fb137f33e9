import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import type { Ticket } from "../../src/api/generated";
import { binary, findProgram, type Server, serve } from "./programs";

/** These alone are on the PATH, so that no real agent, editor or gh is ever found. */
const tools = "git bwrap sandbox-exec sh env cat chmod cp grep ls mkdir mv ps rm sed seq sleep touch uname".split(" ");

/** The usual shop: total.txt holds 2, and the one check wants 3. */
export const shop = { "total.txt": "2\n", ".ropewalk.yaml": "checks:\n  test: grep -qx 3 total.txt\n" };

/** The actions that mend the usual shop. */
export const fix = [{ write: { path: "total.txt", text: "3\n" } }, { submit: { summary: "Corrected the total." } }];

/** World is a fresh HOME and data folder, with the scripted agent "sim" as implementer. It inherits no variable. */
export class World {
  readonly work = realpathSync(mkdtempSync(join(tmpdir(), "rw-")));
  readonly env: Record<string, string> = {
    PATH: this.path("bin"),
    HOME: this.path("home"),
    ROPEWALK_HOME: this.path("data"),
    SHELL: this.path("home/login-shell"),
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.path("no-bus")}`,
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${this.path("no-bus")}`,
    GIT_CONFIG_NOSYSTEM: "1",
    GH_ENTERPRISE_TOKEN: "made-up-token",
  };
  private gitHub?: Server;
  private linearServer?: Server;

  constructor() {
    this.write(
      "home/.gitconfig",
      "[user]\nname = Shop Owner\nemail = owner@example.com\n[maintenance]\nauto = false\n",
    );
    // The login shell reads none of the machine's start-up files, which may hold credentials.
    this.program("home/login-shell", 'for script; do :; done\neval "$script"');
    mkdirSync(this.path("bin"));
    for (const name of tools) {
      const found = findProgram(name);
      if (found) symlinkSync(found, this.path(`bin/${name}`));
    }
    this.write("data/config.yaml", "implementer: {agent: sim}\nagents:\n");
    this.agent({ runs: [{ turns: [fix] }] });
  }

  /** path is a file's place in the world. A sandboxed agent can read it, so `wait_for` can name it. */
  path(name: string) {
    return resolve(this.work, name);
  }

  write(name: string, text = "", mode = 0o600) {
    mkdirSync(dirname(this.path(name)), { recursive: true, mode: 0o700 });
    writeFileSync(this.path(name), text, { mode });
  }

  read(name: string) {
    return readFileSync(this.path(name), "utf8");
  }

  /** program writes a shell script. One in bin/ is on the PATH. */
  program(name: string, script: string) {
    this.write(name, `#!/bin/sh\n${script}\n`, 0o700);
  }

  /** agent sets a scripted agent's script (backend/sim/script), for the runs that start afterwards. */
  agent(script: object, name = "sim") {
    this.write(`agent-${name}.yaml`, JSON.stringify(script));
    const command = [binary("ropewalk-sim"), "agent", this.path(`agent-${name}.yaml`)];
    const line = `  ${name}: ${JSON.stringify({ command })}\n`;
    const config = this.read("data/config.yaml");
    if (!config.includes(line)) this.write("data/config.yaml", config.replace("agents:\n", `agents:\n${line}`));
  }

  /** settings adds lines to the user's config.yaml. */
  settings(yaml: string) {
    this.write("data/config.yaml", `${this.read("data/config.yaml")}${yaml}\n`);
  }

  private async run(program: string, args: string[], folder: string) {
    return (await promisify(execFile)(program, args, { cwd: this.path(folder), env: this.env })).stdout;
  }

  /** sh runs a script in a folder of the world, and gives its output. */
  sh(script: string, folder = "shop") {
    return this.run("/bin/sh", ["-ec", script], folder);
  }

  /** rope runs the command line in the shop, and gives its JSON. It throws when the command fails. */
  async rope(...args: string[]) {
    mkdirSync(this.path("shop"), { recursive: true });
    return JSON.parse(await this.run(binary("rope"), [...args, "--json"], "shop"));
  }

  /** repo commits files on the branch trunk. With github, its origin is acme/FOLDER on the stand-in. */
  async repo({ folder = "shop", files = shop as Record<string, string>, github = false } = {}) {
    for (const [name, text] of Object.entries(files)) this.write(`${folder}/${name}`, text);
    await this.sh("git init -qb trunk; git add -A; git commit -qm 'Open the shop'", folder);
    if (github) {
      const remote = `acme/${folder}.git`;
      const address = await this.startGitHub();
      await this.sh(`git clone -q --bare . ../github/${remote}; git remote add origin ${address}/${remote}`, folder);
    }
    return this.path(folder);
  }

  private async startGitHub() {
    if (!this.gitHub) {
      const args = ["github", "--root", this.path("github"), "--token", "made-up-token"];
      this.gitHub = await serve("ropewalk-sim", args, this.env);
      this.settings(`github_hosts: {"${new URL(this.gitHub.address).host}": ${this.gitHub.address}/api/v3}`);
    }
    return this.gitHub.address;
  }

  /** linear serves these issues as Linear would. Programs that start afterwards have its key. */
  async linear(issues: object[]) {
    this.write("linear.json", JSON.stringify({ issues }));
    const args = ["linear", "--file", this.path("linear.json"), "--key", "made-up-key"];
    this.linearServer = await serve("ropewalk-sim", args, this.env);
    this.settings(`linear_api: ${this.linearServer.address}`);
    this.env.LINEAR_API_KEY = "made-up-key";
  }

  /** project makes a repository and attaches it. */
  async project({ key = "SHOP", trust = true, ...repo }: { key?: string; trust?: boolean } & RepoOptions = {}) {
    const path = await this.repo({ folder: key.toLowerCase(), ...repo });
    await this.rope("project", "add", path, "--key", key, `--trust=${trust}`);
  }

  /** chore files a Quick chore, with any further flags of `rope new`, and gives its key. */
  async chore(title: string, ...flags: string[]): Promise<string> {
    return (await this.rope("new", title, "--kind", "chore", "--depth", "quick", ...flags)).key;
  }

  ticket(key: string): Promise<Ticket> {
    return this.rope("show", key);
  }

  /** until waits for a ticket to have these fields. */
  until(key: string, fields: Record<string, unknown>) {
    return expect.poll(() => this.ticket(key), { intervals: [50, 100] }).toMatchObject(fields);
  }

  async close() {
    await this.gitHub?.stop();
    await this.linearServer?.stop();
    rmSync(this.work, { recursive: true, force: true, maxRetries: 3 });
  }
}

type RepoOptions = Parameters<World["repo"]>[0];
