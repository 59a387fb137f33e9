import { keepPreviousData, QueryClient, queryOptions, useQuery } from "@tanstack/react-query";
import { call, type Method, type Request, type Response } from "./call";

/** Answers stay fresh until a batch of changes names them. The backend is local, so being offline changes nothing. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always", refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

/** queryOf describes a read. Its key is [method, request], which is what followChanges matches on. */
export function queryOf<M extends Method>(method: M, request: Request<M>) {
  return queryOptions({ queryKey: [method, request], queryFn: (): Promise<Response<M>> => call(method, request) });
}

/** useCall reads from the backend and stays current. With keep, the last answer shows while a new request loads. */
export function useCall<M extends Method>(
  method: M,
  request: Request<M>,
  { enabled = true, keep = false }: { enabled?: boolean; keep?: boolean } = {},
) {
  return useQuery<Response<M>>({
    queryKey: [method, request],
    queryFn: () => call(method, request),
    enabled,
    placeholderData: keep ? keepPreviousData : undefined,
  });
}
