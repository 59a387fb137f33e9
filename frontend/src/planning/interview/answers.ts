import { useMutation } from "@tanstack/react-query";
import { call, queries, queryOf } from "../../api";
import type { Exchange, Reply } from "../../api/generated";
import type { Typed } from "../unsaved";

export const BLANK: Typed = { chosen: [], own: "" };

/** typedOf sorts an answer into the question's options and own words. */
export function typedOf({ options = [], form }: Exchange, answer: string[]): Typed {
  const isOption = (text: string) => form !== "text" && options.includes(text);
  return { chosen: answer.filter(isOption), own: answer.filter((text) => !isOption(text)).join("\n") };
}

/** answerOf is what would be sent. For a single choice, an option takes the place of own words. */
export function answerOf({ options = [], form }: Exchange, { chosen, own }: Typed = BLANK): string[] {
  const picked = options.filter((option) => chosen.includes(option));
  return own.trim() && (form !== "single" || picked.length === 0) ? [...picked, own] : picked;
}

/** useReplies sends replies, and shows the stage that comes back without reading it again. */
export function useReplies(key: string, onSent?: (replies: Reply[]) => void) {
  return useMutation({
    mutationFn: async (replies: Reply[]) => {
      const stage = await call("AnswerInterview", { key, replies });
      const query = queryOf("Stage", { key, topic: "interview" });
      queries.setQueryData(query.queryKey, stage);
      // Background work may have overtaken this answer.
      void queries.invalidateQueries(query);
      onSent?.(replies);
    },
  });
}
