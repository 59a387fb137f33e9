import type { Fault } from "./generated";

/** Status says who holds the engine. Remote means `rope run` does; error, that it could not open. */
export interface Status {
  remote: boolean;
  error: Fault | string | null;
}

interface Host {
  Call(method: string, request: string): Promise<string>;
  Status(): Promise<Status>;
  TakeOver(): Promise<string>;
  PickFolder(): Promise<string>;
  PickSaveFile(name: string): Promise<string>;
  OpenLink(url: string): Promise<void>;
  Quit(): Promise<void>;
}

interface HostEvents {
  "confirm-close": number;
  "files-dropped": { x: number; y: number; files: { name: string; type: string; data: string }[]; refusal: string };
  "open-ticket": string;
  status: unknown;
}

declare global {
  interface Window {
    go: { app: { Window: Host } };
    runtime: { EventsOn<E extends keyof HostEvents>(name: E, listen: (data: HostEvents[E]) => void): () => void };
  }
}

/** host is the native window. */
export const host = () => window.go.app.Window;
