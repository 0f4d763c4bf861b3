// <skysea-picture name="token/…">. Pictures are fetched with the phone's key, which an <img> could not send.

import { table } from "./table.js";

const MOST_KEPT = 200;
/** @type {Map<string, Promise<string>>} */
const fetched = new Map();

/** @param {string} name */
async function download(name) {
  const response = await fetch(`/picture/${name}`, { headers: { Authorization: `Bearer ${table.key}` } });
  if (!response.ok) throw new Error(response.statusText);
  return URL.createObjectURL(await response.blob());
}

/** @param {string} name */
function addressOf(name) {
  const address = fetched.get(name) ?? download(name);
  fetched.delete(name);
  fetched.set(name, address);
  if (fetched.size > MOST_KEPT) {
    const [[oldest, gone]] = fetched;
    fetched.delete(oldest);
    gone.then(URL.revokeObjectURL, () => {});
  }
  return address;
}

class Picture extends HTMLElement {
  static observedAttributes = ["name"];
  tries = 0;

  connectedCallback() {
    this.load();
  }

  attributeChangedCallback() {
    this.tries = 0;
    if (this.isConnected) this.load();
  }

  async load() {
    const name = this.getAttribute("name");
    if (!name) return this.replaceChildren();
    try {
      const image = Object.assign(new Image(), { src: await addressOf(name), draggable: false });
      image.alt = this.dataset.alt ?? "";
      if (name === this.getAttribute("name")) this.replaceChildren(image);
    } catch {
      fetched.delete(name);
      this.replaceChildren(this.dataset.alt ? "The picture could not be loaded." : "");
      if (this.tries++ < 4) setTimeout(() => this.isConnected && this.load(), 1000 * 2 ** this.tries);
    }
  }
}

customElements.define("skysea-picture", Picture);
