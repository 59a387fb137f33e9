import { useId } from "react";

interface SegmentedProps<T extends string> {
  label: string;
  value: T;
  options: readonly { value: T; label: string; hint?: string }[];
  onChange: (value: T) => void;
}

/** Segmented is one choice among a few, all in view. */
export function Segmented<T extends string>({ label, value, options, onChange }: SegmentedProps<T>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="inline-flex h-8 rounded-md border bg-card p-0.5">
      {options.map((option) => (
        <label
          key={option.value}
          data-tip={option.hint}
          className="relative flex flex-1 items-center justify-center rounded px-2.5 text-sm font-medium whitespace-nowrap text-dim select-none hover:text-ink has-checked:bg-ink has-checked:text-bg has-focus-visible:outline-2 has-focus-visible:outline-offset-1 has-focus-visible:outline-ink"
        >
          <input
            type="radio"
            name={name}
            className="absolute inset-0 size-full appearance-none opacity-0"
            aria-description={option.hint}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
