// Lets any part say that what it shows has changed.

let draw = () => {};

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  draw();
}

export function redraw() {
  draw();
}
