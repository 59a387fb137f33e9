import { useMutation } from "@tanstack/react-query";
import { Button, type ButtonProps } from "./Button";
import { Dialog, type DialogProps } from "./Dialog";
import { ErrorNote } from "./ErrorNote";

interface ConfirmProps extends Omit<DialogProps, "footer" | "onSubmit"> {
  /** action is the confirming button's label, and dismiss the other's. */
  action: string;
  dismiss?: string;
  danger?: boolean;
  disabled?: ButtonProps["disabled"];
  /** The dialog closes once onConfirm has succeeded, and shows its error otherwise. */
  onConfirm: () => unknown;
}

export function Confirm({
  action,
  dismiss = "Cancel",
  danger,
  disabled,
  onConfirm,
  children,
  ...dialog
}: ConfirmProps) {
  const confirm = useMutation({ mutationFn: async () => onConfirm(), onSuccess: () => dialog.onClose() });
  return (
    <Dialog
      role="alertdialog"
      {...dialog}
      onSubmit={() => confirm.mutate()}
      footer={
        <>
          <Button data-autofocus={danger || undefined} onClick={dialog.onClose}>
            {dismiss}
          </Button>
          <Button
            type="submit"
            data-autofocus={!danger || undefined}
            variant={danger ? "danger" : "primary"}
            disabled={disabled}
            busy={confirm.isPending}
          >
            {action}
          </Button>
        </>
      }
    >
      {children}
      <ErrorNote error={confirm.error} />
    </Dialog>
  );
}
