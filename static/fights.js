// Brings the current fighter's row into view whenever the turn passes, unless the GM is typing.
"use strict";

let followedRow;

function followTurn() {
  const row = document.querySelector(".fighter[aria-current]");
  if (row?.id === followedRow) return;
  followedRow = row?.id;
  if (!document.querySelector("main form[data-dirty] input[name=amount]:focus")) row?.scrollIntoView({ block: "nearest" });
}

new MutationObserver(followTurn).observe(document.getElementById("main"), {
  subtree: true,
  childList: true,
  attributeFilter: ["aria-current"],
});
// After a reload, the browser first puts back its own place on the page.
window.addEventListener("pageshow", () => setTimeout(followTurn));
