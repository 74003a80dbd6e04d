// Toasts: short messages that go by themselves, or at a tap. One is in view at a time, and none repeats the page.
"use strict";

const toasts = document.getElementById("toasts");
const NEWS_TOAST_MS = 4000;
const TOAST_MS = 6000;
const FAILED_TOAST_MS = 12000;
const HELD_TOAST_MS = 2000;
// A line of the log that only passes the turn, which the fight's banner or board shows in words of its own.
const TURN_PASSES = /^(.+’s turn ends\. ?)?(Round \d+ begins\. ?)?(It is .+’s turn\.)?$/;
// A list of events cuts a long one short.
const COMPARED_LENGTH = 200;

// Shows a toast that offers nothing to do.
function showToast(text, extraClass = "") {
  const toast = document.getElementById("blank-toast").content.firstElementChild.cloneNode(true);
  toast.className = `snackbar passive ${extraClass}`;
  toast.querySelector("span").textContent = text;
  toasts.append(toast);
  settleToasts();
}

function showToastOnNextPage(text) {
  sessionStorage.setItem("toast", text);
}

function lifetime(toast) {
  if (toast.matches(".failed")) return FAILED_TOAST_MS;
  return toast.matches(".passive") ? NEWS_TOAST_MS : TOAST_MS;
}

// Starts each new toast's timer. It replaces those before it, but news gives way to a failure or an Undo.
function settleToasts() {
  for (const toast of toasts.querySelectorAll(".snackbar:not([data-timed])")) {
    const earlier = [...toasts.querySelectorAll("[data-timed]")];
    const isNews = toast.matches(".passive:not(.failed)");
    const givesWay = isNews && earlier.some((each) => each.matches(".failed, :not(.passive, .shown)"));
    if (givesWay || repeatsPage(toast)) toast.classList.add("shown");
    for (const each of earlier) {
      if (!isNews || !toast.matches(".shown") && each.matches(".passive:not(.shown)")) each.remove();
    }
    toast.dataset.timed = "";
    setTimeout(removeToastWhenIdle, lifetime(toast), toast);
  }
}

function removeToastWhenIdle(toast) {
  if (toast.matches(":not(.passive):hover, :focus-within")) setTimeout(removeToastWhenIdle, HELD_TOAST_MS, toast);
  else toast.remove();
}

function isInView(element) {
  const { left, top, width, height } = element.getClientRects()[0] ?? {};
  return Boolean(height) && element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

function repeatsPage(toast) {
  const line = toast.querySelector("span").firstChild?.data.trim();
  if (!line || toast.matches(".failed")) return false;
  const page = document.querySelector("#panel[open] > #panel-body") ?? document.getElementById("main");
  if (TURN_PASSES.test(line) && [...page.querySelectorAll(".turn-banner strong, .fight > header")].some(isInView)) return true;
  const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (data.includes(line.slice(0, COMPARED_LENGTH)) && isInView(parentElement)) return true;
  }
  return false;
}

// The page is refreshed a moment after its own toast has come.
new MutationObserver(() => {
  for (const toast of toasts.querySelectorAll(".snackbar:not(.shown)")) {
    if (repeatsPage(toast)) toast.classList.add("shown");
  }
}).observe(document.getElementById("main"), { subtree: true, childList: true, characterData: true });

new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--header-height", `${target.offsetHeight}px`);
}).observe(document.querySelector(".site-header"));

toasts.addEventListener("click", ({ target }) => {
  if (!target.closest("a, form")) target.closest(".snackbar")?.remove();
});

if (sessionStorage.getItem("toast")) showToast(sessionStorage.getItem("toast"), "failed");
sessionStorage.removeItem("toast");
settleToasts();
