// Keeps the keyboard's place. When what has the focus is removed, disabled or shut in a menu, the nearest part
// of the page around it takes over. That is never another button, which a second Enter would press.
"use strict";

// For the page and for the panel: what last had the focus, followed by what could take it over, nearest first.
const focusHistory = { page: [], panel: [] };
// Whether to keep the focused control in view: true from a Tab until the user scrolls or points.
let keepInView = false;

function activeLayer() {
  return panel.open ? "panel" : "page";
}

function isUsable(node) {
  return node.offsetHeight > 0 && !node.disabled && node.checkVisibility?.() !== false;
}

// Returns the parts around a node, nearest first. When an item leaves a list, the next one is nearer than the list.
function fallbacksFor(node) {
  const part = node.parentElement?.closest("[id], li, section, details");
  if (!part) return [];
  const nearest = [part];
  if (part.nextElementSibling?.matches("li, section")) nearest.push(part.nextElementSibling);
  return [...nearest, ...fallbacksFor(part)];
}

function restoreFocus() {
  const candidates = focusHistory[activeLayer()];
  const usable = candidates.find(isUsable);
  if (!usable || usable === candidates[0]) return;
  const target = usable.querySelector(":scope > summary") ?? usable;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// Fresh odds or a live update can push the focused control off the screen, or under a bar.
function scrollFocusIntoView() {
  const focused = document.activeElement;
  if (!keepInView || focused.tabIndex < 0) return;
  const { left, top, width, height } = focused.getBoundingClientRect();
  const shown = focused.closest("label") ?? focused;
  const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
  if (!shown.contains(onTop)) focused.scrollIntoView({ block: "nearest" });
}

function isScrollKey(key, target) {
  if (key.startsWith("Page")) return true;
  return /^(Arrow|Home|End| )/.test(key) && !target.matches("input, select, textarea");
}

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Tab") {
    keepInView = true;
    // A part that has taken over the focus shows a ring only to someone who is using the keyboard.
    document.body.classList.add("using-keyboard");
  } else if (isScrollKey(key, target)) {
    keepInView = false;
  }
});

for (const kind of ["wheel", "pointerdown"]) {
  window.addEventListener(kind, () => { keepInView = false; }, { passive: true });
}

document.addEventListener("pointerdown", () => document.body.classList.remove("using-keyboard"));

document.addEventListener("focusin", ({ target }) => {
  const layer = activeLayer();
  // From a toast, the focus goes back to where it was before.
  const fallbacks = toasts.contains(target) ? focusHistory[layer] : fallbacksFor(target);
  focusHistory[layer] = [target, ...fallbacks];
});

const pageObserver = new MutationObserver(() => {
  restoreFocus();
  scrollFocusIntoView();
});
pageObserver.observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["open", "disabled", "hidden"],
});
