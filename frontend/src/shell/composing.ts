/** WebKit ends a composition before it sends the key that ended it, which then has only this code to show for it. */
const COMPOSING = 229;

/** leaveComposingAlone keeps the Enter and Escape of an input method, as for Japanese, from submitting or closing anything. */
export function leaveComposingAlone() {
  const hold = (event: KeyboardEvent) => {
    if (event.isComposing || event.keyCode === COMPOSING) event.stopImmediatePropagation();
  };
  addEventListener("keydown", hold, true);
}
