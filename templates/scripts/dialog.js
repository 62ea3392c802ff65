// Safari before 15.4 has no <dialog>. This gives it `open`, `showModal` and `close`, and base.css draws it.

// Old browsers: this is their stand-in.
if (!window.HTMLDialogElement) {
  const { constructor } = document.createElement("dialog");
  const openDialog = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  /** @type {Element | null} */
  let opener = null;

  Object.assign(window, { HTMLDialogElement: constructor });
  Object.defineProperty(constructor.prototype, "open", {
    get() {
      return this.hasAttribute("open");
    },
  });
  Object.assign(constructor.prototype, {
    /** @this {HTMLElement} */
    showModal() {
      opener = document.activeElement;
      this.setAttribute("role", "dialog");
      this.setAttribute("open", "");
      this.querySelector("input")?.focus();
    },
    /** @this {HTMLElement} */
    close() {
      this.removeAttribute("open");
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
  });
  document.documentElement.classList.add("plain-dialogs");
  document.addEventListener("keydown", ({ key }) => key === "Escape" && openDialog()?.close());
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof Element && event.target.matches("[method=dialog]"))) return;
    event.preventDefault();
    openDialog()?.close();
  });
}
