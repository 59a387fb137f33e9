import { type ComponentType, useEffect } from "react";
import { createStore } from "./store";
import { toastError } from "./toast";

const loaders: (() => Promise<void>)[] = [];

/**
 * deferred keeps a component out of the first bundle. React.lazy would do that too, but it holds
 * even a loaded component back for 300 ms after suspending once. What is heavy and seldom used is not loaded ahead.
 */
export function deferred<P extends object>(load: () => Promise<ComponentType<P>>, { ahead = true } = {}) {
  const loaded = createStore<ComponentType<P> | undefined>(undefined);
  const start = () => load().then(loaded.set, toastError);
  if (ahead) loaders.push(start);
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once per component, at module level.
  return function Deferred(props: P) {
    const Component = loaded.use();
    useEffect(() => {
      if (!Component) void start();
    }, [Component]);
    return Component ? <Component {...props} /> : null;
  };
}

/** preloadDeferred loads them one at a time after the first paint, so that no first click waits for code. */
export async function preloadDeferred() {
  for (const start of loaders) await start();
}
