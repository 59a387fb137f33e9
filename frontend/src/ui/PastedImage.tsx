import { useCall } from "../api";

/** PastedImage loads an image: address from the data folder. */
export function PastedImage({ address, alt, className }: { address: string; alt?: string; className?: string }) {
  const { data, error } = useCall("Image", { address });
  if (error) return <span className="text-sm text-dim">{error.message}</span>;
  return data ? <img src={`data:${data.mime};base64,${data.data}`} alt={alt ?? ""} className={className} /> : null;
}
