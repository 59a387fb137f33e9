import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type PointerEvent, type ReactNode, useRef, useState } from "react";
import { Button } from "./Button";
import { submits } from "./Keys";

const widths = { sm: "w-110", md: "w-160", lg: "w-200" };

interface ModalProps {
  onClose: () => void;
  width?: keyof typeof widths;
  role?: "dialog" | "alertdialog";
  children: ReactNode;
}

/** Modal is the bare frame. It focuses its data-autofocus element or first field, and gives focus back afterwards. */
export function Modal({ onClose, width = "sm", role = "dialog", children }: ModalProps) {
  const [opener] = useState(document.activeElement);
  const content = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <div className="fixed inset-0 z-40 flex flex-col items-center bg-veil p-4">
          {/* A tall dialog takes this room first. */}
          <div className="min-h-0 basis-[6vh]" />
          <Radix.Content
            ref={content}
            role={role}
            aria-modal
            aria-describedby={undefined}
            className={clsx(
              "flex max-h-full max-w-full shrink-0 flex-col rounded-xl border border-edge bg-card shadow-pop outline-none",
              widths[width],
            )}
            onOpenAutoFocus={(event) => {
              event.preventDefault();
              const find = (selector: string) => content.current?.querySelector<HTMLElement>(selector);
              (find("[data-autofocus]") ?? find("input, textarea") ?? content.current)?.focus();
            }}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
            }}
            onEscapeKeyDown={(event) => {
              // Escape first closes a field's own list of suggestions.
              if (event.target instanceof Element && event.target.matches("[data-suggesting]")) event.preventDefault();
            }}
          >
            {children}
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  );
}

export interface DialogProps extends Omit<ModalProps, "children"> {
  open?: boolean;
  title: string;
  description?: ReactNode;
  /** footer holds the buttons, the primary one last. */
  footer?: ReactNode;
  /** notice stays in view above the footer, however far the content is scrolled. */
  notice?: ReactNode;
  /** onSubmit runs for a button of type submit, and for Ctrl or ⌘ with Enter. */
  onSubmit?: () => void;
  children?: ReactNode;
}

/** holdStill keeps a pressed button under the pointer, though the field that it takes the focus from may add a row. */
function holdStill({ currentTarget: footer }: PointerEvent<HTMLElement>) {
  const form = footer.closest("form");
  if (!form) return;
  form.style.height = `${form.offsetHeight}px`;
  addEventListener("mouseup", () => form.style.removeProperty("height"), { once: true });
}

export function Dialog({ open = true, title, description, footer, notice, onSubmit, children, ...modal }: DialogProps) {
  if (!open) return null;
  return (
    <Modal {...modal}>
      <form
        noValidate
        className="flex min-h-0 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
        onKeyDown={(event) => {
          if (!submits(event)) return;
          event.preventDefault();
          event.stopPropagation();
          event.currentTarget.querySelector<HTMLElement>("[type=submit]")?.click();
        }}
      >
        <div className="flex items-start gap-3 px-5 pt-4 pb-2">
          <Radix.Title className="min-w-0 flex-1 text-lg font-semibold wrap-anywhere">{title}</Radix.Title>
          <Button variant="ghost" size="sm" icon={X} label="Close" className="-mr-1.5" onClick={modal.onClose} />
        </div>
        <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">
          {description && <p className="text-dim wrap-anywhere">{description}</p>}
          {children}
        </div>
        <div className="px-5 pt-2 pb-4 empty:hidden">{notice}</div>
        {footer && (
          <div className="mt-auto flex items-center justify-end gap-2 border-t px-5 py-3" onPointerDown={holdStill}>
            {footer}
          </div>
        )}
      </form>
    </Modal>
  );
}

/** Sheet is a dialog wide enough for a form. */
export const Sheet = (props: DialogProps) => <Dialog width="md" {...props} />;
