/** Empties the clipboard. `navigator.clipboard` would not do: a page on a private address has none. */
export function copyNothing(): boolean {
  let copied = false;
  const replace = (event: ClipboardEvent) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', '');
    copied = true;
  };
  addEventListener('copy', replace, true);
  Document.prototype.execCommand.call(document, 'copy');
  removeEventListener('copy', replace, true);
  return copied;
}
