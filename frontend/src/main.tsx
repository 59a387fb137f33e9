import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queries } from "./api";
import { App } from "./shell/App";
import { CannotOpen } from "./shell/CannotOpen";
import { launch } from "./shell/launch";
import "./styles.css";

const root = createRoot(document.getElementById("root") as HTMLElement);

launch().then(
  () =>
    root.render(
      <QueryClientProvider client={queries}>
        <App />
      </QueryClientProvider>,
    ),
  (error) => root.render(<CannotOpen error={error} />),
);
