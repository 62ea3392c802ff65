// Keeps each short left-to-right expression in right-to-left text on one line, and lets the keyboard scroll a
// formula, or a table or `pre` written in HTML, that is wider than the screen.

wana.onPage((signal) => {
  "use strict";

  const FITS_A_PHONE = 26;
  for (const run of wana.all("bdi[dir=ltr]:not(.shared > *, .shown *)")) {
    if ((run.textContent ?? "").length <= FITS_A_PHONE) run.classList.add("unbroken");
  }

  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const math of wana.all("math:not(.scroll *, .view *, .contents *)")) {
    const version = math.closest(".twins > *");
    if (version) observer.observe(version);
  }
  for (const block of wana.all("main :is(table, pre):not([class], [tabindex], .view *)")) observer.observe(block);
  signal.addEventListener("abort", () => observer.disconnect());
});
