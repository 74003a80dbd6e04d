// The search palette and the keys. A control names its key in `aria-keyshortcuts`, and the key presses it.
"use strict";

const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio])";
// What an Enter is to do once the answer that it came before is shown. Any other key or tap calls it off.
let onAnswer = null;

function singleKeysOn() {
  return localStorage.getItem("single-keys") !== "off";
}

function openPalette() {
  if (panel.querySelector("form[data-dirty]:not([role=search])")) return;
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
    if (event.target === stops[0] && panel.open) onAnswer = () => finder.querySelector(".hits a")?.click();
  } else if (/^(\S|Backspace)$/.test(event.key)) {
    stops[0].focus();
  }
}

// Returns the panel's groups of choices, each as its inputs or buttons.
function choiceGroups() {
  const isOffered = (choice) => !choice.disabled && isUsable(choice.closest("label") ?? choice);
  return [...panel.querySelectorAll(".chips, [role=radiogroup], .answers")]
    .map((group) => [...group.querySelectorAll("label:not(.resists) input, button")].filter(isOffered))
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

// The button is disabled while its last quote was a refusal, so then it is pressed when the next quote comes.
function pressMainButton(event) {
  const button = panel.querySelector("footer .btn-primary");
  if (!button) return;
  event.preventDefault();
  if (button.disabled) onAnswer = () => panel.querySelector("footer .btn-primary")?.click();
  button.click();
}

function controlFor(key) {
  const controls = (panel.open ? panel : document).querySelectorAll("[aria-keyshortcuts]");
  const named = [...controls].filter((each) => each.getAttribute("aria-keyshortcuts").split(" ").includes(key));
  return named.find((each) => isUsable(each) || each.closest(".site-header"));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!key || event.isComposing) return;
  onAnswer = null;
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
  } else if (key === "Enter" && panel.open && target.matches("[tabindex='-1'], [data-key] input")) {
    pressMainButton(event);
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
  if (target.matches(".hits")) target.previousElementSibling.textContent = target.firstElementChild.dataset.said;
  const waiting = onAnswer;
  onAnswer = null;
  waiting?.();
});

document.addEventListener("pointerdown", () => { onAnswer = null; });

panel.addEventListener("focusin", numberChoices);
