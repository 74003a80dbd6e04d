// The panel, toasts, steppers and menus. Every link and form also works without this file.
"use strict";

const panel = document.getElementById("panel");
const panelBody = document.getElementById("panel-body");
const toasts = document.getElementById("toasts");

function say(text, kind) {
  const note = document.createElement("div");
  note.className = `note news ${kind ?? ""}`;
  note.append(Object.assign(document.createElement("span"), { textContent: text }));
  toasts.append(note);
  expire();
}

function expire() {
  while (toasts.children.length > 2) toasts.firstElementChild.remove();
  for (const note of toasts.querySelectorAll(".note:not([data-timed])")) {
    note.dataset.timed = "";
    const leave = () => (note.matches(":hover, :focus-within") ? setTimeout(leave, 2000) : note.remove());
    setTimeout(leave, note.matches(".failed") ? 12000 : 6000);
  }
}

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const today = date.toDateString() === new Date().toDateString();
    time.textContent = date.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
  }
}

// Signing in again in another tab replaces the CSRF cookie, which would expire every open form.
function currentToken() {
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
  (panel.querySelector(".is-invalid, [data-focus]") ?? panel.querySelector("#panel-title"))?.focus();
  panel.querySelector("[id^='question-']")?.scrollIntoView({ block: "nearest" });
}

function closePanel() {
  if (!panel.open) return;
  panel.close();
  tidyPanel();
}

function tidyPanel() {
  if (panel.open) return;
  if (panel.contains(toasts)) document.body.append(toasts);
  panelBody.replaceChildren();
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  // A click on the backdrop has the dialog itself as its target. It never throws away what was typed.
  const untouched = target === panel && !panel.querySelector("[data-dirty]");
  if (untouched || target.closest("[data-close]")) closePanel();
  target.closest("[data-dismiss]")?.closest(".note").remove();
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  }
  const stepper = target.closest("[data-step]");
  if (stepper) step(stepper);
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
  if (field) field.value = currentToken() ?? field.value;
}, true);

// A live update can take a button away while its request is out, and htmx can't show an answer to what is
// no longer in the page. So it is put back, out of sight, for just that moment.
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr, target } }) => {
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE || elt.isConnected || target !== panelBody) return;
    const holder = Object.assign(document.createElement("div"), { hidden: true });
    holder.append(elt);
    document.body.append(holder);
    setTimeout(() => holder.remove());
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // An error page from a proxy is not ours to show.
  if (detail.xhr.status >= 400 && !detail.xhr.getResponseHeader("HX-Retarget")) {
    detail.shouldSwap = false;
    say(`The server answered with error ${detail.xhr.status}. It is safe to try again.`, "failed");
  }
});

// The odds are drawn again after each change, and their fractions stay unfolded.
let unfolded = false;
panel.addEventListener("htmx:beforeSwap", ({ target }) => {
  unfolded = target !== panelBody && Boolean(panel.querySelector(".exact[open]"));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (unfolded) target.querySelector(".exact")?.setAttribute("open", "");
  showLocalTimes(target);
  expire();
  const submit = panel.querySelector("[data-submit]");
  if (submit) submit.disabled = Boolean(panel.querySelector("[data-refused]"));
  if (target === panelBody) openPanel();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A filter keeps its choices in the address, which is what a live update fetches again.
  if (detail.xhr.status === 200 && detail.elt.matches("form[data-address]")) {
    history.replaceState(null, "", detail.xhr.responseURL);
  }
  if (detail.xhr.status === 200 && detail.elt.matches("form[hx-post]")) {
    detail.elt.removeAttribute("data-dirty");
    if (!panel.contains(detail.elt)) detail.elt.reset();
  }
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    say("The server didn’t answer. It is safe to try again: nothing will happen twice.", "failed");
  });
}

document.addEventListener("finished", closePanel);
panel.addEventListener("close", tidyPanel);
showLocalTimes(document);
showChosenGames();
expire();
