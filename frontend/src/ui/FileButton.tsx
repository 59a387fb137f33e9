import { useRef } from "react";
import { Button, type ButtonProps } from "./Button";

interface FileButtonProps extends ButtonProps {
  accept?: string;
  multiple?: boolean;
  onPick: (files: File[]) => void;
}

export function FileButton({ accept, multiple, onPick, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="ghost" size="sm" {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}
