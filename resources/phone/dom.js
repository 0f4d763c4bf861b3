// Making and updating elements. Strings only ever become text nodes, so nobody's words can be markup.

/** @typedef {Node | string | null | undefined | false | 0} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/**
 * @param {string} name A tag with its classes: "div.card.bright".
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [key]: value });
    else if (key === "style") element.style.cssText = String(value);
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, String(value));
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : String(value));
  }
  element.append(...present(children.flat()));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * Give an element these children, keeping the nodes that it has, and with them the focus, typing and scrolling.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  wanted.forEach((fresh, index) => {
    const old = [...parent.childNodes].slice(index).find((node) => alike(node, fresh));
    if (!old) return void parent.insertBefore(fresh, parent.childNodes[index] ?? null);
    while (parent.childNodes[index] !== old) parent.childNodes[index].remove();
    if (old instanceof HTMLElement && fresh instanceof HTMLElement) copy(fresh, old);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** A node is never used again under another `data-key`, so a finger that is down on one action can't lift on another.
 * @param {Node} a
 * @param {Node} b
 */
function alike(a, b) {
  const key = (/** @type {Node} */ node) => (node instanceof HTMLElement ? node.dataset.key : undefined);
  return a.nodeName === b.nodeName && key(a) === key(b);
}

/**
 * @param {HTMLElement} fresh
 * @param {HTMLElement} old
 */
function copy(fresh, old) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "style") old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  // A custom element looks after what is inside it.
  if (!old.localName.includes("-")) update(old, [...fresh.childNodes]);
  const typed = old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement;
  if (typed && "follows" in old.dataset && old !== document.activeElement) old.value = old.defaultValue;
}
