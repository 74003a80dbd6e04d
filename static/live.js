// Keeps an open page current. It asks whether the campaign has changed and, if so, fetches the page again
// and patches each [data-live] element in place, so that focus, scroll and half-typed text all stay.
"use strict";

const EVERY_MS = 1400;
// Attributes that the browser keeps, whatever the server sends.
const SET_HERE = ["open", "data-dirty", "tabindex"];
const offline = document.getElementById("offline");
let seq = document.body.dataset.seq;
let timer;
let running = false; // A poll is out.
let again = false; // Another was asked for meanwhile.
let acted = false; // The next change is this page's own.

async function get(url, headers = {}) {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout?.(8000) });
  if (response.status >= 500) throw new Error(response.statusText);
  return response;
}

async function fetchDocument(url, headers) {
  const response = await get(url, headers);
  if (!response.ok || response.redirected) return null;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  showLocalTimes(fresh);
  return fresh;
}

// htmx binds an element to its address once, so one whose address differs is another element.
const identity = (node) =>
  [node.nodeName, ...["id", "name", "hx-get", "hx-post"].map((name) => node.getAttribute?.(name))].join();

function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // A form being filled in keeps its version, so that saving it over a newer sheet is noticed.
  if (old.matches("form[data-dirty]:not([data-merge]), form.htmx-request")) return;
  patchAttributes(old, fresh);
  patchChildren(old, fresh);
}

function patchAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (SET_HERE.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

// Each fresh child patches the next old one like it, or else is inserted. Nothing moves, which would lose its focus.
function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  const left = [...old.childNodes];
  for (const node of wanted) {
    const key = identity(node);
    const candidates = node.nodeType === Node.ELEMENT_NODE ? left : left.slice(0, 1);
    const at = candidates.findIndex((each) => identity(each) === key);
    if (at < 0) {
      old.insertBefore(node, left[0] ?? null);
    } else {
      for (const skipped of left.splice(0, at)) skipped.remove();
      patch(left.shift(), node);
    }
  }
  for (const spare of left) spare.remove();
}

function patchAll(regions, fresh) {
  for (const region of regions) {
    const newer = fresh?.getElementById(region.id);
    if (!newer) continue;
    patch(region, newer);
    htmx.process(region);
  }
}

async function refresh() {
  const inPanel = panel.querySelector("[data-live-from]");
  const [page, fragment] = await Promise.all([
    fetchDocument(location.href),
    inPanel && fetchDocument(inPanel.dataset.liveFrom, { "HX-Request": "true" }),
  ]);
  patchAll(document.querySelectorAll("[data-live]"), page);
  if (inPanel?.isConnected) patchAll([inPanel], fragment);
}

// Returns what is wrong, in words, or nothing.
async function catchUp() {
  const response = await get(`${document.body.dataset.pulse}?after=${seq}`, { "HX-Request": "true" });
  if (!response.ok) return response.status === 401 ? "You are signed out." : "You are no longer in this campaign.";
  if (response.status === 204) {
    acted &&= again;
    return "";
  }
  const pulse = await response.json();
  // What this page did itself, it has already shown.
  const ours = acted || document.querySelector("form.htmx-request");
  acted = false;
  await refresh();
  seq = pulse.seq;
  if (!ours) pulse.news.forEach((line) => say(line, panelBody.textContent.includes(line) ? "visually-hidden" : ""));
  return "";
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  if (running) {
    again = true;
    return;
  }
  running = true;
  const trouble = await catchUp().catch(() => "Connection lost. This page will catch up when it is back.");
  if (offline.textContent !== trouble) offline.textContent = trouble;
  offline.hidden = !trouble;
  timer = setTimeout(poll, again ? 0 : EVERY_MS);
  running = again = false;
}

document.addEventListener("changed", () => {
  acted = true;
  poll();
});
document.addEventListener("visibilitychange", poll);
window.addEventListener("online", poll);
timer = setTimeout(poll, EVERY_MS);
