// What the phone remembers. Where a browser refuses storage, the tab's history holds it, and outlives a reload.

const PREFIX = "singing-judge.";

/** @param {string} name @returns {any} Anything at all: another version may have written it. */
export function recall(name) {
  try {
    return history.state?.[name] ?? JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {object} value */
export function keep(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    if (!isLasting(name)) history.replaceState({ ...history.state, [name]: null }, "");
  } catch {
    history.replaceState({ ...history.state, [name]: value }, "");
  }
}

/** Whether it will outlive this tab. @param {string} name */
export function isLasting(name) {
  return !history.state?.[name];
}

/** Each scan of the code opens another tab. @param {string} name @param {() => void} then */
export function whenAnotherTabKeeps(name, then) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && then());
}
