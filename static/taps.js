// Makes a double tap, or a retry after a lost answer, act once. It covers every form with `{% posts %}` and
// `{% guard %}`. What it remembers is in session storage, so that it outlasts a live refresh and a reload.
"use strict";

const DOUBLE_TAP_MS = 600;
const tapShield = document.getElementById("tap-shield");
// The form that was last sent, by which button, and when.
let lastSent = null;
let shieldTimer;
let answersSeen = 0;
// The server has sent this page elsewhere, and the next one is on its way.
let leavingPage = false;

// Covers the spot that was tapped, so that a second tap presses nothing, whatever has come to lie there.
function raiseShield({ x, y, at }) {
  const left = at + DOUBLE_TAP_MS - Date.now();
  if (left <= 0 || left > DOUBLE_TAP_MS) return;
  tapShield.style.left = `${x}px`;
  tapShield.style.top = `${y}px`;
  tapShield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => { tapShield.hidden = true; }, left);
}

document.addEventListener("click", ({ target, detail, clientX, clientY }) => {
  const byKeyboard = detail === 0;
  const pressed = target === panel || target.closest("a[href], button:not([data-step]), .snackbar");
  if (byKeyboard || !pressed) return;
  const tap = { x: clientX, y: clientY, at: Date.now() };
  sessionStorage.setItem("last-tap", JSON.stringify(tap));
  raiseShield(tap);
}, true);

// The focus stays where the first tap put it.
tapShield.addEventListener("mousedown", (event) => event.preventDefault());

// Drops a repeat that no shield stops: a second Enter, or an impatient tap while the answer is on its way.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[hx-post]")) return;
  const sameButton = lastSent?.form === form && lastSent.submitter === submitter;
  const justSent = sameButton && Math.abs(Date.now() - lastSent.at) < DOUBLE_TAP_MS;
  if (justSent || leavingPage || form.matches(".htmx-request")) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastSent = { form, submitter, at: Date.now() };
  }
}, true);

function keyName(path) {
  return `unanswered ${new URL(path, location.href).pathname}`;
}

// An address keeps its key until the server has said yes. After that the key is new, refreshed or not.
document.addEventListener("htmx:configRequest", ({ detail: { parameters, path } }) => {
  if (!parameters.once) return;
  parameters.once = sessionStorage.getItem(keyName(path)) ?? `${parameters.once}.${answersSeen}`;
  sessionStorage.setItem(keyName(path), parameters.once);
});

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr, requestConfig } }) => {
  if (!requestConfig.parameters.once) return;
  xhr.addEventListener("loadend", () => {
    if (xhr.status === 0 || xhr.status >= 400) {
      if (lastSent?.form === elt) lastSent = null;
      return;
    }
    answersSeen += 1;
    sessionStorage.removeItem(keyName(requestConfig.path));
    leavingPage = Boolean(xhr.getResponseHeader("HX-Redirect"));
    if (xhr.getResponseHeader("Idempotent-Replayed")) {
      showToast("Your earlier try had gone through, so it wasn’t done again.");
    }
  });
});

// An address that differs only after its # loads no new page.
window.addEventListener("hashchange", () => { leavingPage = false; });

if (sessionStorage.getItem("last-tap")) raiseShield(JSON.parse(sessionStorage.getItem("last-tap")));
