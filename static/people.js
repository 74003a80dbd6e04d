// Copying a link or token, and showing a password as it is typed.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  getSelection().selectAllChildren(target.previousElementSibling);
  // navigator.clipboard needs HTTPS, which a laptop on the players' Wi-Fi doesn't have.
  const copied = document.execCommand("copy");
  showToast(copied ? "Copied." : "It is selected: copy it from your browser’s menu.");
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-reveal]")) return;
  for (const field of target.form.querySelectorAll("[autocomplete$=password]")) {
    field.type = target.checked ? "text" : "password";
    field.autocapitalize = "none";
    field.spellcheck = false;
  }
});
