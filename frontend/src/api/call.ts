import type { Fault, Methods } from "./generated";
import { host } from "./host";

export type Method = keyof Methods;
export type Request<M extends Method> = Methods[M]["request"];
export type Response<M extends Method> = Methods[M]["response"];

/** CallError is a fault that the backend answered with. */
export class CallError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** faultOf presents anything that was thrown, or a fault as it is. */
export function faultOf(error: unknown): Fault {
  if (error instanceof CallError) return error.fault;
  if (error instanceof Error) return { code: "internal", message: error.message };
  if (typeof error === "object" && error !== null && "message" in error) return error as Fault;
  return { code: "internal", message: String(error) };
}

/** unwrap opens the host's envelope. */
export function unwrap<T>(text: string): T {
  const answer: { result: T; error?: Fault } = JSON.parse(text);
  if (answer.error) throw new CallError(answer.error);
  return answer.result;
}

/** call runs one use case of the backend, and throws a CallError when it refuses. */
export async function call<M extends Method>(method: M, request: Request<M>): Promise<Response<M>> {
  return unwrap(await host().Call(method, JSON.stringify(request)));
}
