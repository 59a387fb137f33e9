import { bytesOf, toastError } from "../ui";

/** relayDrops makes an ordinary drop of the files that the Linux window hands over. */
export function relayDrops() {
  // The toolkit remembers a file that was only dragged past, and would hand it over with a later drop of text.
  let carriesFiles = false;
  const look = ({ dataTransfer }: DragEvent) => {
    carriesFiles = Boolean(dataTransfer?.types.some((type) => type === "Files" || type === "text/uri-list"));
  };
  addEventListener("dragover", look, true);
  window.runtime.EventsOn("files-dropped", ({ x, y, files, refusal }) => {
    if (!carriesFiles) return;
    if (refusal) return toastError(new Error(`Nothing was attached: ${refusal}.`));
    const dataTransfer = new DataTransfer();
    for (const { name, type, data } of files) {
      dataTransfer.items.add(new File([bytesOf(data)], name, { type }));
    }
    document.elementFromPoint(x, y)?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
}
