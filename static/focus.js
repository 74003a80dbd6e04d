// Keeps the keyboard's place. When what has the focus is removed, disabled or shut in a menu, the nearest part
// of the page around it takes over. That is never another button, which a second Enter would press.
"use strict";

// For the page and for the panel: what last had the focus, and then all that was around it.
const trails = { page: [], panel: [] };
const layer = () => (panel.open ? "panel" : "page");
const usable = (node) => node.offsetHeight > 0 && !node.disabled && node.checkVisibility?.() !== false;

// Nearest first. When an item leaves a list, the next one is nearer than the list.
function around(node) {
  const part = node.parentElement?.closest("[id], li, section, details");
  if (!part) return [];
  const next = part.nextElementSibling;
  return [part, ...(next?.matches("li, section") ? [next] : []), ...around(part)];
}

function keepFocus() {
  const trail = trails[layer()];
  const heir = trail.find(usable);
  if (!heir || heir === trail[0]) return;
  const place = heir.querySelector(":scope > summary") ?? heir;
  if (place.tabIndex < 0) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

// Fresh odds or a live update can push a control off the screen, or under a bar. Whoever has tabbed to it goes
// with it, unless they have scrolled away.
let following = false;
const scrolls = (key, target) =>
  key.startsWith("Page") || (/^(Arrow|Home|End| )/.test(key) && !target.matches("input, select, textarea"));

function follow() {
  const focused = document.activeElement;
  if (!following || focused.tabIndex < 0) return;
  const { left, top, width, height } = focused.getBoundingClientRect();
  const shown = focused.closest("label") ?? focused;
  if (!shown.contains(document.elementFromPoint(left + width / 2, top + height / 2))) {
    focused.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Tab") following = true;
  else if (scrolls(key, target)) following = false;
});
for (const kind of ["wheel", "pointerdown"]) addEventListener(kind, () => (following = false), { passive: true });

document.addEventListener("focusin", ({ target }) => {
  trails[layer()] = [target, ...(toasts.contains(target) ? trails[layer()] : around(target))];
});

// Such a part shows a ring only to someone who is using the keyboard.
document.addEventListener("keydown", ({ key }) => key === "Tab" && document.body.classList.add("tabbing"));
document.addEventListener("pointerdown", () => document.body.classList.remove("tabbing"));
new MutationObserver(() => {
  keepFocus();
  follow();
}).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["open", "disabled", "hidden"],
});
