// A request to the judge. judge/web/_requests.py is the other side.

/** A refusal is thrown, with a message for the table. @param {string} path @param {RequestInit} [options] */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The judge is out of reach, so that may have changed nothing.");
  });
  if (response.status === 500) throw new Error("The judge stopped before it had finished that.");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
