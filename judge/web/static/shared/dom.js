// Describes a page as plain values, and changes only what differs, so that focus, typing and animations
// survive each new state. Strings only ever become text nodes.

/** @typedef {Record<string, any>} Props */
/** @typedef {Tag | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked"]);

class Tag {
  /** @param {string} name @param {Props} props @param {Child[]} children */
  constructor(name, props, children) {
    this.name = name;
    this.props = props;
    this.children = children;
  }
}

/**
 * `h("p.note", { id: "x" }, "text")`. Props are optional, and are attributes, except for these:
 * `on…` handlers; `style`, an object; `key`, which makes a new element when it changes; and `onmount`,
 * which gets each new element. An element described without children keeps any that a script gave it.
 * @param {string} selector @param {Props | Children} [first] @param {Children[]} rest
 */
export function h(selector, first, ...rest) {
  const [name = "div", ...classes] = selector.split(".");
  const hasProps = first?.constructor === Object;
  /** @type {Props} */
  const props = hasProps ? { .../** @type {Props} */ (first) } : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  const children = hasProps || first === undefined ? rest : [/** @type {Children} */ (first), ...rest];
  return new Tag(name, props, children.flat());
}

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/** @param {Element} parent @param {Children[]} children */
export function render(parent, ...children) {
  const wanted = children.flat();
  wanted.forEach((child, place) => {
    const old = parent.childNodes[place];
    const node = fits(old, child) ? old : create(parent, child);
    if (node !== old) old ? old.replaceWith(node) : parent.append(node);
    update(node, child);
    if (node !== old && child instanceof Tag) child.props.onmount?.(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {ChildNode | undefined} node @param {Child} child @returns {node is ChildNode} */
function fits(node, child) {
  if (!(child instanceof Tag)) return node instanceof Text;
  const was = node && drawn.get(node);
  return was?.name === child.name && was.props.key === child.props.key;
}

/** @param {Element} parent @param {Child} child @returns {ChildNode} */
function create(parent, child) {
  if (!(child instanceof Tag)) return new Text();
  const isDrawing = child.name === "svg" || parent instanceof SVGElement;
  return isDrawing ? document.createElementNS(SVG, child.name) : document.createElement(child.name);
}

/** @param {ChildNode} node @param {Child} child */
function update(node, child) {
  if (!(child instanceof Tag)) {
    const text = String(child === false ? "" : (child ?? ""));
    if (node.nodeValue !== text) node.nodeValue = text;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const was = drawn.get(element);
  if (was === child) return;
  drawn.set(element, child);
  if (child.children.length || was?.children.length) render(element, child.children);
  for (const name of Object.keys({ ...was?.props, ...child.props })) {
    assign(element, name, child.props[name], was?.props[name]);
  }
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} old */
function assign(element, name, value, old) {
  if (name === "key" || name === "onmount") return;
  if (LIVE_PROPERTIES.has(name) && name in element) {
    if (value !== undefined && Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  } else if (value === old) return;
  else if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
  else if (name === "style") {
    for (const rule of Object.keys({ ...old, ...value }))
      element.style.setProperty(rule, value?.[rule] ?? "");
  } else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
