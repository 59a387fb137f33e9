import { EXCLUSIVE } from "./parts";

interface ExclusiveBoxProps {
  position: number;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function ExclusiveBox({ position, checked, onChange }: ExclusiveBoxProps) {
  return (
    <label data-tip={EXCLUSIVE} className="flex h-8 shrink-0 items-center gap-1.5 pl-1 text-sm">
      <input
        type="checkbox"
        aria-label={`Exclusive ${position}`}
        aria-description={EXCLUSIVE}
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      Exclusive
    </label>
  );
}
