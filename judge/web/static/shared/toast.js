// A short answer to a tap, on top of everything else.

const SHOWN_MS = 6000;

const bubble = document.createElement("p");
bubble.className = "toast";
bubble.role = "alert";
let timer = 0;

/** @param {string} text */
export function toast(text) {
  (document.querySelector("dialog[open]") ?? document.body).append(bubble);
  bubble.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => bubble.remove(), SHOWN_MS);
}
