// A lesson's contents: a sidebar that follows the reader when wide, and a list that a button brings up when narrow.

wana.onPage((signal) => {
  "use strict";

  const [nav, details, button] = [".contents", ".contents details", "[data-contents]"].map((name) => wana.one(name));
  if (!nav || !details || !button) return;
  // The styles of the sidebar need `:has`.
  const hasSidebar = matchMedia(CSS.supports("selector(:has(*))") ? "(min-width: 75rem)" : "not all");
  const isFloating = () => button.getAttribute("aria-expanded") === "true";
  const current = () => wana.one("[aria-current=true]", nav);

  /** @param {boolean} floating */
  const float = (floating) => {
    button.setAttribute("aria-expanded", String(floating));
    nav.classList.toggle("floating", floating);
    details.toggleAttribute("open", floating || hasSidebar.matches);
    if (floating) current()?.focus({ preventScroll: true });
    if (floating) centre(nav.querySelector("ol"));
  };

  /** Scrolls `list`, and not the page, if the current step is out of its sight. @param {HTMLElement | null} list */
  const centre = (list) => {
    const [link, box] = [current()?.getBoundingClientRect(), list?.getBoundingClientRect()];
    if (!list || !link || !box) return;
    if (link.top < box.top || link.bottom > box.bottom) list.scrollTop += link.top - box.top - box.height / 2;
  };

  button.addEventListener("click", () => float(!isFloating()));
  nav.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isFloating()) return;
    float(false);
    button.focus();
  });
  document.addEventListener(
    "click",
    ({ target }) => isFloating() && target instanceof Node && !button.contains(target) && float(false),
    { signal },
  );
  hasSidebar.addEventListener("change", () => float(false), { signal });
  addEventListener("scroll", () => hasSidebar.matches && requestAnimationFrame(() => centre(nav)), { signal, passive: true });
  float(false);
});
