import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const variants = {
  primary: "border-ink bg-ink text-bg not-aria-disabled:hover:opacity-85",
  plain: "bg-card not-aria-disabled:hover:border-edge not-aria-disabled:hover:bg-mute",
  ghost: "border-transparent text-dim not-aria-disabled:hover:bg-mute not-aria-disabled:hover:text-ink",
  danger: "bg-card text-bad not-aria-disabled:hover:border-bad not-aria-disabled:hover:bg-bad-bg",
};

export interface ButtonProps extends Omit<ComponentProps<"button">, "disabled"> {
  variant?: keyof typeof variants;
  size?: "sm" | "md";
  icon?: LucideIcon;
  /** label names a button that shows only its icon. */
  label?: string;
  /** tip says what the button will do, and keys is its shortcut. */
  tip?: string;
  keys?: string;
  /** disabled is the reason why it cannot be used. The button stays focusable, so that the reason can be read. */
  disabled?: string | false;
  busy?: boolean;
}

export function Button(props: ButtonProps) {
  const { variant = "plain", size = "md", icon: Icon, label, tip, keys, disabled, busy, ...native } = props;
  const { className, children, onClick, ...rest } = native;
  const off = Boolean(disabled || busy);
  return (
    <button
      type="button"
      aria-label={label}
      aria-description={disabled || tip}
      aria-disabled={off || undefined}
      data-tip={disabled || [label, tip].filter(Boolean).join("\n") || undefined}
      data-keys={keys}
      onClick={off ? (event) => event.preventDefault() : onClick}
      className={clsx(
        "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap aria-disabled:opacity-50",
        size === "sm" ? "h-6 text-sm" : "h-8",
        size === "sm" ? (children ? "px-2" : "w-6") : children ? "px-3" : "w-8",
        variants[variant],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
