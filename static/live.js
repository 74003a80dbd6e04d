// Keeps an open page current. A socket says when the campaign has changed, and without one the page polls. It then
// fetches itself again and patches each [data-live] element in place, so that focus, scroll and half-typed text stay.
"use strict";

const POLL_MS = 1400;
// A tab in the background lets the others go first. It still keeps up, so that its title can count what waits.
const BACKGROUND_DELAY_MS = 1000;
const BACKGROUND_POLL_MS = 30000;
// The server says something every ten seconds, so a socket that is silent for this long is dead.
const SILENCE_MS = 25000;
const RECONNECT_MS = 30000;
const SIGNED_OUT = 4401;
// Attributes that the browser keeps, whatever the server sends.
const BROWSER_ATTRIBUTES = ["open", "data-dirty", "tabindex"];
const AS_HTMX = { "HX-Request": "true" };
// What fetching gives for a page or a panel that the viewer may no longer see.
const GONE = Symbol("gone");
const offline = document.getElementById("offline");
// The TV has no panel, form or toast, and none of the scripts for them.
const onlyWatches = "onlyWatches" in document.body.dataset;
// The seq of the last pulse. What the page shows can be newer, and has its own in the body's `data-seq`.
let seq = Number(document.body.dataset.seq);
let timer;
let socket;
let silence;
let connectAfter = 0;
let pushed; // The pulse that the socket last brought, with the seq that it follows as `after`.
let running = false; // The page is catching up.
let pollAgain = false; // It was asked to again meanwhile.
let ownChange = false; // The page has made a change, and needs no pulse to know that it is behind.

async function get(url, headers = {}) {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout?.(8000) });
  if (response.status >= 500) throw new Error(response.statusText);
  return response;
}

async function fetchDocument(url, headers) {
  const response = await get(url, headers);
  if ([403, 404].includes(response.status)) return GONE;
  if (!response.ok || response.redirected) return null;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!onlyWatches) showLocalTimes(fresh);
  return fresh;
}

// htmx binds an element to its address once, so one whose address differs is another element.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const values = ["id", "name", "hx-get", "hx-post"].map((name) => node.getAttribute(name));
  return [node.nodeName, ...values].join();
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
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
    if (BROWSER_ATTRIBUTES.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

// Each fresh child patches the next old one like it, or else is inserted. Nothing moves, which would lose its focus.
function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) {
    if (child.id && !ids.has(child.id)) child.remove();
  }
  const unmatched = [...old.childNodes];
  for (const node of wanted) {
    const key = identity(node);
    const candidates = node.nodeType === Node.ELEMENT_NODE ? unmatched : unmatched.slice(0, 1);
    const index = candidates.findIndex((each) => identity(each) === key);
    if (index < 0) {
      old.insertBefore(node, unmatched[0] ?? null);
      if (!onlyWatches && node.nodeType === Node.ELEMENT_NODE) htmx.process(node);
    } else {
      for (const skipped of unmatched.splice(0, index)) skipped.remove();
      patch(unmatched.shift(), node);
    }
  }
  for (const spare of unmatched) spare.remove();
}

function patchAll(regions, fresh) {
  for (const region of regions) {
    const newer = fresh?.getElementById(region.id);
    if (newer) patch(region, newer);
  }
}

// Takes away a page that the viewer may no longer see. It waits while the page's own form may be the cause,
// since that form's answer says where to go.
function leave(notice, address) {
  if (onlyWatches) return location.reload();
  if (leavingPage || document.querySelector("form.htmx-request")) return;
  leavingPage = true;
  closePanel();
  document.getElementById("main").replaceChildren();
  showToastOnNextPage(notice);
  if (address) location.replace(address);
  else loadAfresh();
}

// Goes to the sign-in page, which leads back here. Unsaved writing stays in view, under the returned message.
function signedOut() {
  if (document.querySelector("form[data-dirty]")) return "You are signed out. Sign in again in another tab.";
  leave("You are signed out.");
  return "You are signed out.";
}

// An editor with unsaved writing stays, and says when there is nothing left to save it to. Returns whether there is one.
function keepEditor(isGone = true) {
  const warning = document.querySelector("form[data-dirty] [data-if-gone]");
  if (warning) warning.hidden = !isGone;
  return Boolean(warning);
}

// Fetches the page again, and then the open panel, and patches each. Returns whether that was done.
async function refresh() {
  // A page such as an editor has nothing live but its frame: the bar, the calls and the turn.
  const hasLiveContent = onlyWatches || document.querySelector("#main [data-live]:not(#calls, #turn)");
  const page = await fetchDocument(location.href, { "Live-Refresh": hasLiveContent ? "true" : "frame" });
  const hasWriting = page && keepEditor(page === GONE);
  if (page === GONE) {
    if (hasWriting) return true;
    leave("The page that you had open is no longer available to you.", document.querySelector(".campaign-name")?.href);
    return false;
  }
  if (page && document.body.dataset.role === "gm" && page.body.dataset.role !== "gm") {
    leave("You are no longer a GM of this campaign.");
    return false;
  }
  // Only the outermost: patching takes new nodes out of `page`, so a second pass over a part would remove them.
  patchAll(document.querySelectorAll("[data-live]:not([data-live] *)"), page);
  await refreshPanel(page?.body.dataset.seq);
  if (page) {
    document.title = page.title;
    document.body.dataset.seq = page.body.dataset.seq;
  }
  return true;
}

// A result that has only just been shown is as new as the page, and is left alone.
async function refreshPanel(pageSeq) {
  const inPanel = document.querySelector("#panel [data-live-from]");
  if (!inPanel || pageSeq && inPanel.dataset.seq === pageSeq) return;
  const fragment = await fetchDocument(inPanel.dataset.liveFrom, AS_HTMX);
  if (!inPanel.isConnected) return;
  if (fragment === GONE) {
    closePanel();
    showToast("What you had open is no longer available to you.", "failed");
  } else {
    patchAll([inPanel], fragment);
  }
}

// Waits for the answer to a form that is being sent, since the change may be its own, but not for long.
function ownAnswer() {
  return new Promise((resolve) => {
    if (!document.querySelector("form.htmx-request")) return resolve();
    document.addEventListener("htmx:afterRequest", resolve, { once: true });
    setTimeout(resolve, POLL_MS);
  });
}

// Brings the page up to date. Returns the message for the offline banner, or "" if all is well.
async function catchUp() {
  if (!ownChange) await ownAnswer(); // That answer can set `ownChange`.
  if (ownChange) {
    ownChange = false;
    if (await refresh()) {
      seq = Number(document.body.dataset.seq); // What the page did itself is no news to it.
      if (socket && !pushed) return "";
    }
  }
  if (!ownChange) pollAgain = false; // This pass serves all that has asked for one so far.
  const pulse = pushed;
  pushed = null;
  if (pulse?.seq === seq) return "";
  if (pulse?.after === seq) return show(pulse);
  const response = await get(`${document.body.dataset.pulse}?after=${seq}`, AS_HTMX);
  if (response.status === 401) return signedOut();
  if ([403, 404].includes(response.status)) {
    if (!keepEditor()) leave("You are no longer in that campaign.", "/");
    return "";
  }
  if (!response.ok) throw new Error(response.statusText);
  if (!socket && Date.now() >= connectAfter) connect();
  if (response.status !== 204) return show(await response.json());
  if (hasUnloggedParts()) await refresh();
  return "";
}

async function show(pulse) {
  const mayBeOwn = ownChange || document.querySelector("form.htmx-request");
  const isCurrent = Number(document.body.dataset.seq) === pulse.seq;
  if (!isCurrent && !await refresh()) {
    setTimeout(poll, POLL_MS);
    return "";
  }
  seq = pulse.seq;
  if (!mayBeOwn) pulse.news.forEach((line) => showToast(line));
  return "";
}

// Some things change without an entry in the log, such as whether Discord can be reached.
function hasUnloggedParts() {
  return document.querySelector("[data-unlogged]") !== null;
}

function pollIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(poll, milliseconds);
}

function pause() {
  // In a fight, a tab in the background keeps up, so that its title can say whose turn it is.
  return document.hidden && !document.querySelector(".turn-banner") ? BACKGROUND_POLL_MS : POLL_MS;
}

async function poll() {
  clearTimeout(timer);
  if (running) {
    pollAgain = true;
    return;
  }
  running = true;
  const problem = await catchUp().catch(() => "Connection lost. This page will catch up when it is back.");
  if (offline.textContent !== problem) offline.textContent = problem;
  offline.hidden = !problem;
  running = false;
  if (pollAgain) {
    pollAgain = false;
    poll();
  } else if (problem || socket?.readyState !== WebSocket.OPEN || hasUnloggedParts()) {
    pollIn(pause());
  }
}

function connect() {
  let after = seq;
  // A socket that never opens, as behind a proxy that drops them, is seldom tried again.
  connectAfter = Date.now() + RECONNECT_MS;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${document.body.dataset.pulse}?after=${seq}`);
  socket.onopen = () => {
    connectAfter = Date.now() + POLL_MS;
    if (offline.hidden && !hasUnloggedParts()) clearTimeout(timer);
  };
  socket.onmessage = ({ data }) => {
    expectHeartbeat();
    if (!data) return;
    pushed = { ...JSON.parse(data), after };
    after = pushed.seq;
    if (document.hidden) setTimeout(poll, BACKGROUND_DELAY_MS);
    else poll();
  };
  // When another tab has just changed the password, the browser needs a moment to get its new cookie.
  socket.onclose = ({ code }) => disconnect(code === SIGNED_OUT ? 500 : 0);
  expectHeartbeat();
}

function expectHeartbeat() {
  clearTimeout(silence);
  silence = setTimeout(disconnect, SILENCE_MS);
}

// Drops the socket and polls, which finds out what is wrong or else connects again.
function disconnect(delay = 0) {
  clearTimeout(silence);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = pushed = null;
  pollIn(delay);
}

// A sleeping phone's socket dies without a word, so a page that wakes gets a new one.
function wake() {
  if (document.hidden) return;
  connectAfter = 0;
  disconnect();
}

document.addEventListener("changed", () => {
  ownChange = true;
  poll();
});
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("offline", () => disconnect());
pollIn(POLL_MS);
connect();
