import { useMutation } from "@tanstack/react-query";
import { call, type Method, type Request, type Response } from "./call";

/** useSend is a write with its pending and error state, for a form that shows its own ErrorNote. */
export function useSend<M extends Method>(method: M) {
  return useMutation<Response<M>, Error, Request<M>>({ mutationFn: (request) => call(method, request) });
}
