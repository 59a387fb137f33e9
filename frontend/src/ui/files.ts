import type { ClipboardEvent } from "react";
import type { ImageUpload } from "../api/generated";

// The backend has the last word on size. These limits only keep the window from reading what it would refuse.
function refuseLarger(file: File, megabytes: number) {
  if (file.size > megabytes * 2 ** 20) throw new Error(`${file.name} is past the limit of ${megabytes} MB.`);
}

export async function readUpload(file: File, megabytes = 250): Promise<ImageUpload> {
  refuseLarger(file, megabytes);
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  return { mime: file.type, data: file.size > 0 ? url.slice(url.indexOf(",") + 1) : "" };
}

export async function readSpec(file: File): Promise<string> {
  refuseLarger(file, 2);
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 Markdown, and attach it again.`);
  }
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text;
}

/** clipboardImages may only be called while the user pastes. */
async function clipboardImages(): Promise<File[]> {
  const type = "image/png";
  const images = (await navigator.clipboard.read()).filter((item) => item.types.includes(type));
  return Promise.all(images.map(async (item) => new File([await item.getType(type)], "pasted.png", { type })));
}

/** pastedFiles hands over the files of a paste, and leaves text to the field. */
export function pastedFiles(event: ClipboardEvent, take: (files: File[] | Promise<File[]>) => void) {
  const pasted = event.clipboardData;
  // WebKitGTK leaves an image out of the event. Office programs copy a picture of the text along with the text.
  if (pasted.types.length === 0) take(clipboardImages());
  else if (pasted.files.length > 0 && !pasted.getData("text/plain")) {
    event.preventDefault();
    take([...pasted.files]);
  }
}
