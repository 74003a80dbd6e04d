// Copying a link or token, and showing a password as it is typed.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  getSelection().selectAllChildren(target.previousElementSibling);
  // navigator.clipboard needs HTTPS, which a laptop on the table's Wi-Fi doesn't have.
  say(document.execCommand("copy") ? "Copied." : "It is selected: copy it from your browser’s menu.");
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-reveal]")) return;
  for (const field of target.form.querySelectorAll("[autocomplete$=password]")) {
    Object.assign(field, { type: target.checked ? "text" : "password", autocapitalize: "none", spellcheck: false });
  }
});
