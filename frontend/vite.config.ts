import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { type CSSOptions, defineConfig } from "vite";

type CSSPlugin = NonNullable<Exclude<CSSOptions["postcss"], string | undefined>["plugins"]>[number];

/** Tailwind's reset names ::before and ::after of every element, so WebKit would work out three styles for each. */
const resetElementsOnly: CSSPlugin = {
  postcssPlugin: "reset-elements-only",
  Declaration: {
    "box-sizing": ({ parent }) => {
      if (parent?.type === "rule" && parent.selectors.includes("*")) parent.selector = "*";
    },
  },
};

/**
 * For every size and weight, WebKitGTK looks up a stand-in for each of a family's files that is not loaded.
 * As a family of their own, the files beyond basic Latin cost nothing until a text needs one.
 */
const splitFontFamilies: CSSPlugin = {
  postcssPlugin: "split-font-families",
  Once: (sheet) =>
    sheet.walkAtRules("font-face", (face) => {
      if (face.toString().includes("-latin-wght-")) return;
      face.walkDecls("font-family", (family) => {
        family.value = family.value.replace("Variable", "Extended");
      });
    }),
};

export default defineConfig({
  plugins: [react(), tailwindcss()],
  css: { postcss: { plugins: [resetElementsOnly, splitFontFamilies] } },
  build: { target: ["safari16.4", "chrome111"], reportCompressedSize: false },
});
