import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";

const frontend = resolve(import.meta.dirname, "../..");

/** dist is the built front end, and binary the path of one of Ropewalk's own programs. */
export const dist = resolve(frontend, process.env.ROPEWALK_DIST ?? "dist");
export const binary = (name: string) => resolve(frontend, process.env.ROPEWALK_BIN ?? "../build/bin", name);

export function findProgram(name: string) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

export interface Server {
  address: string;
  stop(signal?: "SIGTERM" | "SIGKILL"): Promise<void>;
}

/** serve starts a program whose first line is its address. */
export async function serve(name: string, args: string[], env: Record<string, string>): Promise<Server> {
  const child = spawn(binary(name), args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const early = ended.then(([status]) => Promise.reject(new Error(`${name} ended with status ${status}`)));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), early]);
  return {
    address,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await ended;
    },
  };
}
