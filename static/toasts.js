// Toasts: short messages that go by themselves, or at a tap. A tap on one never reaches what lies beneath.
"use strict";

const toasts = document.getElementById("toasts");
const MOST_TOASTS = 2;
const NEWS_TOAST_MS = 4000;
const TOAST_MS = 6000;
const FAILED_TOAST_MS = 12000;
const HELD_TOAST_MS = 2000;

// Shows a toast that offers nothing to do.
function showToast(text, extraClass = "") {
  const toast = document.getElementById("blank-toast").content.firstElementChild.cloneNode(true);
  toast.className = `snackbar passive ${extraClass}`;
  toast.querySelector("span").textContent = text;
  if (extraClass === "visually-hidden") toast.querySelector("button").remove();
  toasts.append(toast);
  expireToasts();
}

function showToastOnNextPage(text) {
  sessionStorage.setItem("toast", text);
}

function lifetime(toast) {
  if (toast.matches(".failed")) return FAILED_TOAST_MS;
  return toast.matches(".passive") ? NEWS_TOAST_MS : TOAST_MS;
}

// Removes the oldest toasts, and starts the timer of each new one.
function expireToasts() {
  while (toasts.children.length > MOST_TOASTS) toasts.firstElementChild.remove();
  for (const toast of toasts.querySelectorAll(".snackbar:not([data-timed])")) {
    toast.dataset.timed = "";
    setTimeout(removeToastWhenIdle, lifetime(toast), toast);
  }
}

function removeToastWhenIdle(toast) {
  if (toast.matches(":not(.passive):hover, :focus-within")) setTimeout(removeToastWhenIdle, HELD_TOAST_MS, toast);
  else toast.remove();
}

toasts.addEventListener("click", ({ target }) => {
  if (!target.closest("a, form")) target.closest(".snackbar")?.remove();
});

if (sessionStorage.getItem("toast")) showToast(sessionStorage.getItem("toast"), "failed");
sessionStorage.removeItem("toast");
expireToasts();
