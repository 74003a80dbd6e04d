// Nobody can scroll a TV, so a note that doesn't fit moves on by itself, a screenful at a time, and then starts again.
// Clicking the note holds it still.
"use strict";

const WORDS_A_SECOND = 3;
const LEAST_SECONDS = 8;
// The lines at the foot of one screenful are at the head of the next.
const LINES_KEPT = 2;
let noteShown;
let secondsShown = 0;

function secondsToRead(note) {
  const wordsInSight = note.textContent.split(/\s+/).length * note.clientHeight / note.scrollHeight;
  return Math.max(LEAST_SECONDS, wordsInSight / WORDS_A_SECOND);
}

function moveOn(note) {
  const isAtEnd = note.scrollTop + note.clientHeight >= note.scrollHeight - 1;
  const step = note.clientHeight - LINES_KEPT * parseFloat(getComputedStyle(note).lineHeight);
  note.scrollTop = isAtEnd ? 0 : note.scrollTop + step;
}

setInterval(() => {
  const note = document.querySelector(".tv-note .written");
  secondsShown = note === noteShown ? secondsShown + 1 : 0;
  noteShown = note;
  if (!note || note === document.activeElement || secondsShown < secondsToRead(note)) return;
  secondsShown = 0;
  moveOn(note);
}, 1000);
