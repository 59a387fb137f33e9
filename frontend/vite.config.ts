import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  css: {
    postcss: {
      plugins: [
        {
          // Tailwind's reset names ::before and ::after of every element, so WebKit would work out three styles for each.
          postcssPlugin: "reset-elements-only",
          Declaration: {
            "box-sizing": ({ parent }) => {
              if (parent?.type === "rule" && parent.selectors.includes("*")) parent.selector = "*";
            },
          },
        },
      ],
    },
  },
  build: { target: ["safari16.4", "chrome111"], reportCompressedSize: false },
});
