import { type RefObject, useEffect } from "react";

/** useMarks paints a word wherever it is drawn inside an element, as ::highlight(found). Older web views paint nothing. */
export function useMarks(within: RefObject<HTMLElement | null>, word = "") {
  useEffect(() => {
    if (!word || !within.current || !CSS.highlights) return;
    const pattern = new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "giu");
    const found = new Highlight();
    const texts = document.createTreeWalker(within.current, NodeFilter.SHOW_TEXT);
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      for (const { index, 0: match } of node.textContent?.matchAll(pattern) ?? []) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + match.length);
        found.add(range);
      }
    }
    CSS.highlights.set("found", found);
    return () => void CSS.highlights.delete("found");
  });
}
