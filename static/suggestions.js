// A [data-suggests] list offers values for the field that it names. Its first is taken at once, and any other on a tap.
"use strict";

function takeSuggestion(link) {
  const field = link.closest("form").elements[link.closest("[data-suggests]").dataset.suggests];
  field.value = link.dataset.suggestion;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const first = target.matches("[data-suggests]") && target.querySelector("[data-suggestion]");
  if (first) takeSuggestion(first);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-suggests] [data-suggestion]");
  if (!link) return;
  event.preventDefault();
  takeSuggestion(link);
});

// A change to any other field makes the list out of date.
document.addEventListener("input", ({ target }) => {
  const list = target.form?.querySelector("[data-suggests]");
  if (list && target.name !== list.dataset.suggests) list.replaceChildren();
  for (const link of list?.querySelectorAll("[data-suggestion]") ?? []) {
    link.setAttribute("aria-current", link.dataset.suggestion === target.value);
  }
});
