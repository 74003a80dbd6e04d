// The panel, steppers and menus. Every link and form also works without this file.
"use strict";

const panel = document.getElementById("panel");
const panelBody = document.getElementById("panel-body");
// What must stay above the panel. A modal dialog makes all outside it inert, so this moves in with it.
const overlays = document.getElementById("overlays");
const toastRoom = overlays.parentElement;
const ERRORS = ".is-invalid, .invalid-feedback, .alert-danger, .errorlist, .notice.bad";
const TIME = new Intl.DateTimeFormat([], { timeStyle: "short" });
const DATE_AND_TIME = new Intl.DateTimeFormat([], { timeStyle: "short", dateStyle: "medium" });

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const today = date.toDateString() === new Date().toDateString();
    time.textContent = (today ? TIME : DATE_AND_TIME).format(date);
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

// Takes the focus, and the view, to the first error of a refused form, and unfolds every field at fault.
function focusFirstError(root) {
  for (const part of root.querySelectorAll("details:has(.is-invalid)")) part.open = true;
  for (const error of root.querySelectorAll(ERRORS)) {
    for (const part of root.querySelectorAll("details")) {
      if (part.contains(error)) part.open = true;
    }
    if (!error.offsetHeight) continue;
    if (error.tabIndex < 0) error.tabIndex = -1;
    error.focus({ preventScroll: true });
    error.scrollIntoView({ block: "center", behavior: "instant" });
    return;
  }
}

function openPanel() {
  panel.append(overlays);
  toasts.replaceChildren();
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  const first = panel.querySelector("[data-focus]") ?? panel.querySelector("#panel-title");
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
  if (panel.contains(overlays)) toastRoom.append(overlays);
  panelBody.replaceChildren();
}

// Unlike a reload, this never sends again the form that led to the page.
function loadAfresh() {
  location.replace(location.pathname + location.search);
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

// A panel that was opened as a page of its own is answered with pages.
document.addEventListener("htmx:configRequest", ({ detail: { elt, headers } }) => {
  if (elt.matches(".standalone form[hx-post]")) headers["Standalone"] = "true";
});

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

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  showLocalTimes(target);
  showChosenGames();
  settleToasts();
  const submit = panel.querySelector("[data-submit]");
  if (submit) submit.disabled = Boolean(panel.querySelector("[data-refused]"));
  if (target === panelBody) openPanel();
  if (detail.xhr?.status >= 400) focusFirstError(target);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status !== 200) return;
  // A filter keeps its choices in the address, which is what a live update fetches again.
  if (detail.elt.matches("form[data-address]")) {
    history.replaceState(null, "", detail.xhr.responseURL);
  }
  // An editor keeps its text until the page that follows it has come.
  if (detail.elt.matches("form[hx-post]:not([data-draft])")) {
    detail.elt.removeAttribute("data-dirty");
    if (!panel.contains(detail.elt)) detail.elt.reset();
  }
});

// Returns the form's field whose file can't be read. A browser won't send one that has changed since it was chosen.
async function staleFileField(form) {
  for (const field of form?.querySelectorAll("input[type=file]") ?? []) {
    try {
      await field.files[0]?.slice(0, 1).arrayBuffer();
    } catch {
      return field;
    }
  }
  return null;
}

async function explainFailure({ target, detail }) {
  // A preview that follows typing just stays as it was.
  if (["input", "change"].includes(detail.requestConfig?.triggeringEvent?.type)) return;
  const field = await staleFileField(target.closest("form"));
  if (!field) {
    const kept = target.matches("[data-draft]") ? " What you typed is kept on this device." : "";
    showToast(`The server didn’t answer.${kept} It is safe to try again: nothing will happen twice.`, "failed");
    return;
  }
  showToast(`“${field.files[0].name}” has changed or moved since you chose it. Choose it again.`, "failed");
  field.value = "";
  field.focus();
}

document.addEventListener("htmx:sendError", explainFailure);
document.addEventListener("htmx:timeout", explainFailure);

// Over plain HTTP, Safari keeps a page for its Back button whatever the headers say, even after signing out.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  loadAfresh();
});

document.addEventListener("finished", closePanel);
panel.addEventListener("close", emptyPanel);
showLocalTimes(document);
showChosenGames();
if ("posted" in document.body.dataset) focusFirstError(document.getElementById("main"));

// The first target that is picked by hand takes the place of those that the panel remembered.
document.addEventListener("change", ({ target }) => {
  const list = target.closest("[data-remembered]");
  const picks = "[name=who], [name=named], [name=nobody]";
  if (!list || !target.matches(picks)) return;
  list.removeAttribute("data-remembered");
  if (!target.checked) return;
  for (const box of list.querySelectorAll(picks)) box.checked = box === target;
});

// A [data-remember] fold opens as this device last left it.
function openRememberedFolds() {
  for (const fold of document.querySelectorAll("details[data-remember]")) {
    fold.open = localStorage.getItem(`fold:${fold.dataset.remember}`) === "true";
  }
}

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("[data-remember] > summary")?.parentElement;
  if (fold) localStorage.setItem(`fold:${fold.dataset.remember}`, !fold.open);
});
document.addEventListener("htmx:afterSwap", openRememberedFolds);
openRememberedFolds();
