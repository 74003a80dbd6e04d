// The search palette and the keys. A control names its key in `aria-keyshortcuts`, and the key presses it.
"use strict";

const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio])";
// Enter was pressed in the search box, and opens the first hit when the hits for those words have come.
let openFirstHit = false;

function singleKeysOn() {
  return localStorage.getItem("single-keys") !== "off";
}

function openPalette() {
  if (panel.querySelector("form[data-dirty]:not([role=search])")) return;
  openFirstHit = false;
  panelBody.replaceChildren(document.importNode(document.getElementById("palette").content, true));
  htmx.process(panelBody);
  openPanel();
}

// The arrows move between the box and the hits, and typing goes back to the box.
function moveInFinder(event, finder) {
  const stops = [...finder.querySelectorAll("[name=q], a")];
  const step = { ArrowDown: 1, ArrowUp: -1 } [event.key];
  if (step) {
    // From the box, the first hit is marked already.
    const from = stops.indexOf(event.target) || (step > 0 && stops.length > 2 ? 1 : 0);
    stops.at((from + step) % stops.length).focus();
    event.preventDefault();
  } else if (event.key === "Escape") {
    closePanel();
  } else if (event.key === "Enter") {
    openFirstHit = event.target === stops[0] && panel.open;
  } else if (/^(\S|Backspace)$/.test(event.key)) {
    openFirstHit = false;
    stops[0].focus();
  }
}

// Returns the panel's groups of choices, each as its inputs or buttons.
function choiceGroups() {
  const isOffered = (choice) => !choice.disabled && isUsable(choice.closest("label") ?? choice);
  return [...panel.querySelectorAll(".chips, [role=radiogroup], .answers")]
    .map((group) => [...group.querySelectorAll("label input, button")].filter(isOffered))
    .filter((choices) => choices.length);
}

// Numbers the group that has the focus, or else the first, and returns its choices.
function numberChoices() {
  const groups = singleKeysOn() ? choiceGroups() : [];
  const choices = groups.find((group) => group.includes(document.activeElement)) ?? groups[0] ?? [];
  for (const numbered of panel.querySelectorAll("[data-key]")) delete numbered.dataset.key;
  choices.slice(0, 9).forEach((choice, at) => (choice.closest("label") ?? choice).dataset.key = at + 1);
  return choices;
}

function pickChoice(number) {
  const choice = numberChoices()[number - 1];
  choice?.focus();
  choice?.click();
}

function controlFor(key) {
  const controls = (panel.open ? panel : document).querySelectorAll("[aria-keyshortcuts]");
  const named = [...controls].filter((each) => each.getAttribute("aria-keyshortcuts").split(" ").includes(key));
  return named.find((each) => isUsable(each) || each.closest(".site-header"));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!key || event.isComposing) return;
  const isCommand = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isCommand) {
    if (key.toLowerCase() !== "k" || event.altKey || event.shiftKey) return;
    event.preventDefault();
    openPalette();
  } else if (target.closest(".finder")) {
    document.body.classList.add("using-keyboard");
    moveInFinder(event, target.closest(".finder"));
  } else if (event.repeat || target.matches(TYPED_IN)) {
    return;
  } else if (key === "Enter" && panel.open && target.tabIndex < 0) {
    event.preventDefault();
    panel.querySelector("footer .btn-primary")?.click();
  } else if (key.length === 1 && singleKeysOn()) {
    const control = controlFor(key.toUpperCase());
    if (panel.open && /[1-9]/.test(key)) pickChoice(Number(key));
    if (!control) return;
    event.preventDefault();
    document.body.classList.add("using-keyboard");
    control.click();
  }
});

document.addEventListener("click", (event) => {
  if (event.target.closest(".search-link")) {
    event.preventDefault();
    openPalette();
  } else if (event.target.closest("#panel .finder a:not([hx-get])")) {
    // A link to a place on this same page loads nothing.
    setTimeout(closePanel);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "single-keys") localStorage.setItem("single-keys", target.checked ? "on" : "off");
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const choice = document.getElementById("single-keys");
  if (choice) choice.checked = singleKeysOn();
  if (!target.matches(".hits")) return;
  target.previousElementSibling.textContent = target.firstElementChild.dataset.said;
  if (openFirstHit) target.querySelector("a")?.click();
  openFirstHit = false;
});

panel.addEventListener("focusin", numberChoices);
