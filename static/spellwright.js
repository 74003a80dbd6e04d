// The panel, toasts, steppers and menus. Every link and form also works without this file.
"use strict";

const panel = document.getElementById("panel");
const panelBody = document.getElementById("panel-body");
const toasts = document.getElementById("toasts");
const MOST_TOASTS = 2;
const TOAST_MS = 6000;
const FAILED_TOAST_MS = 12000;
const HELD_TOAST_MS = 2000;

// Shows a toast that has no buttons.
function showToast(text, extraClass = "") {
  const words = document.createElement("span");
  words.textContent = text;
  const toast = document.createElement("div");
  toast.className = `snackbar passive ${extraClass}`;
  toast.append(words);
  toasts.append(toast);
  expireToasts();
}

// Removes the oldest toasts, and starts the timer of each new one.
function expireToasts() {
  while (toasts.children.length > MOST_TOASTS) toasts.firstElementChild.remove();
  for (const toast of toasts.querySelectorAll(".snackbar:not([data-timed])")) {
    toast.dataset.timed = "";
    const delay = toast.matches(".failed") ? FAILED_TOAST_MS : TOAST_MS;
    setTimeout(removeToastWhenIdle, delay, toast);
  }
}

function removeToastWhenIdle(toast) {
  if (toast.matches(":hover, :focus-within")) setTimeout(removeToastWhenIdle, HELD_TOAST_MS, toast);
  else toast.remove();
}

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const today = date.toDateString() === new Date().toDateString();
    time.textContent = date.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
  }
}

// Signing in again in another tab replaces the CSRF cookie, which would expire every open form.
function currentCsrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
}

function showChosenGames() {
  for (const part of document.querySelectorAll("[data-game]")) {
    part.hidden = !document.querySelector(`[name=games][value=${part.dataset.game}]:checked`);
  }
}

function openPanel() {
  // A modal dialog makes all outside it inert, so toasts move in with it.
  panel.append(toasts);
  toasts.replaceChildren();
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  const first = panel.querySelector(".is-invalid, [data-focus]") ?? panel.querySelector("#panel-title");
  first?.focus();
  panel.querySelector("[id^='question-']")?.scrollIntoView({ block: "nearest" });
}

function closePanel() {
  if (!panel.open) return;
  panel.close();
  emptyPanel();
}

function emptyPanel() {
  if (panel.open) return;
  if (panel.contains(toasts)) document.body.append(toasts);
  panelBody.replaceChildren();
}

function stepNumber(button) {
  const input = button.parentElement.querySelector("input");
  const step = Number(button.dataset.step);
  if (input.type === "number") input.stepUp(step);
  else if (/^\d*$/.test(input.value)) input.value = Math.max(0, Number(input.value) + step);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  // A click on the backdrop has the dialog itself as its target. It never throws away what was typed.
  const untouched = target === panel && !panel.querySelector("[data-dirty]");
  if (untouched || target.closest("[data-close]")) closePanel();
  target.closest("[data-dismiss]")?.closest(".snackbar").remove();
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  }
  const stepper = target.closest("[data-step]");
  if (stepper) stepNumber(stepper);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
});

document.addEventListener("input", ({ target }) => {
  target.form?.setAttribute("data-dirty", "");
  showChosenGames();
});

document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field) field.value = currentCsrfToken() ?? field.value;
}, true);

// A live update can take a button away while its request is out, and htmx can't show an answer to what is
// no longer in the page. So it is put back, out of sight, for just that moment.
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr, target } }) => {
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE || elt.isConnected || target !== panelBody) return;
    const holder = document.createElement("div");
    holder.hidden = true;
    holder.append(elt);
    document.body.append(holder);
    setTimeout(() => holder.remove());
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // An error page from a proxy is not ours to show.
  if (detail.xhr.status >= 400 && !detail.xhr.getResponseHeader("HX-Retarget")) {
    detail.shouldSwap = false;
    showToast(`The server answered with error ${detail.xhr.status}. It is safe to try again.`, "failed");
  }
});

// The odds are drawn again after each change, and their exact fractions stay open.
let exactOddsOpen = false;
panel.addEventListener("htmx:beforeSwap", ({ target }) => {
  exactOddsOpen = target !== panelBody && Boolean(panel.querySelector(".exact-odds[open]"));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (exactOddsOpen) target.querySelector(".exact-odds")?.setAttribute("open", "");
  showLocalTimes(target);
  expireToasts();
  const submit = panel.querySelector("[data-submit]");
  if (submit) submit.disabled = Boolean(panel.querySelector("[data-refused]"));
  if (target === panelBody) openPanel();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status !== 200) return;
  // A filter keeps its choices in the address, which is what a live update fetches again.
  if (detail.elt.matches("form[data-address]")) {
    history.replaceState(null, "", detail.xhr.responseURL);
  }
  if (detail.elt.matches("form[hx-post]")) {
    detail.elt.removeAttribute("data-dirty");
    if (!panel.contains(detail.elt)) detail.elt.reset();
  }
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    showToast("The server didn’t answer. It is safe to try again: nothing will happen twice.", "failed");
  });
}

document.addEventListener("finished", closePanel);
panel.addEventListener("close", emptyPanel);
showLocalTimes(document);
showChosenGames();
expireToasts();
