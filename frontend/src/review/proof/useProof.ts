import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { queryOf } from "../../api";

/** useProof reads again on coming back to the window, since an edit made elsewhere announces no change. */
export function useProof(key: string) {
  const query = useQuery({ ...queryOf("Proof", { key }), refetchOnMount: "always", gcTime: 0 });
  const { refetch } = query;
  useEffect(() => {
    const read = () => void refetch({ cancelRefetch: false });
    addEventListener("focus", read);
    return () => removeEventListener("focus", read);
  }, [refetch]);
  return query;
}
