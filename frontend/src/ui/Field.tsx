import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, useContext, useId } from "react";

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string }>({});

/** useField gives a control the attributes that tie it to the Field around it. */
export const useField = () => useContext(FieldContext);

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  /** children holds one Input, Textarea or Select. */
  children: ReactNode;
}

export function Field({ label, hint, className, children }: FieldProps) {
  const id = useId();
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": hint ? `${id}-hint` : undefined }}>{children}</FieldContext>
      {hint && (
        <p id={`${id}-hint`} className="text-sm text-dim">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">) {
  return <input autoComplete="off" className={clsx("input h-8", className)} {...useField()} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">) {
  return <textarea rows={4} className={clsx("input resize-y", className)} {...useField()} {...rest} />;
}

interface SelectProps<T extends string> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: T;
  options: readonly { value: T; label: string }[];
  onChange: (value: T) => void;
}

export function Select<T extends string>({ options, onChange, className, ...rest }: SelectProps<T>) {
  return (
    <span className={clsx("relative block min-w-0", className)}>
      <select
        className="input h-8 appearance-none truncate py-0 pr-7"
        onChange={(event) => onChange(event.target.value as T)}
        {...useField()}
        {...rest}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2.25 right-2 text-dim" />
    </span>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: string;
}

/** Checkbox is a choice with a line that says what it does. */
export function Checkbox({ label, checked, onChange, children }: CheckboxProps) {
  return (
    <div>
      <label className="flex w-fit items-center gap-2 font-medium">
        <input type="checkbox" className="size-3.5" checked={checked} onChange={() => onChange(!checked)} />
        {label}
      </label>
      <p className="pl-5.5 text-sm text-dim">{children}</p>
    </div>
  );
}

interface GrowingTextProps extends ComponentProps<"textarea"> {
  value: string;
  /** capped makes it scroll past five lines. */
  capped?: boolean;
}

/** GrowingText is a text field as tall as its text. A hidden copy sets the height, since WebKit has no field-sizing. */
export function GrowingText({ className, capped, ...field }: GrowingTextProps) {
  return (
    <div className={clsx("relative min-w-0", className)}>
      <div
        aria-hidden
        className={clsx(
          "input invisible [font:inherit] whitespace-pre-wrap wrap-anywhere",
          capped && "max-h-28 overflow-hidden",
        )}
      >{`${field.value || field.placeholder || ""} `}</div>
      <textarea
        className={clsx(
          "input absolute inset-0 size-full resize-none [font:inherit] [text-decoration:inherit] aria-invalid:border-bad",
          !capped && "overflow-hidden",
        )}
        {...useField()}
        {...field}
      />
    </div>
  );
}
