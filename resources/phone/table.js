// What the page knows: the parts that the table sent, and where the player is in them.

import { Link } from "./link.js";

/** @typedef {import("./types.js").Parts} Parts */

const SETTLE_MS = 350;
const ENDINGS = ["unknown", "refused", "removed", "elsewhere"];

/** Private browsing may refuse storage. The seat then lasts as long as the page.
 * @param {string} name
 * @param {string} [value]
 */
export function stored(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`skysea-${name}`, value);
    return localStorage.getItem(`skysea-${name}`) ?? "";
  } catch {
    return value ?? "";
  }
}

class Table extends EventTarget {
  /** @type {Parts} */
  parts = {};
  /** @type {import("./types.js").Tab} */
  tab = "act";
  /** A list or a page that is open over the tab. */
  view = "";
  /** @type {string | null} */
  note = null;
  key = stored("key");
  /** The name under which a seat was asked for, to ask again after a drop. */
  name = "";
  said = "";
  /** While what is under the finger has only just changed, a tap is taken for the second of a double tap. */
  settling = false;
  timers = { said: 0, settling: 0 };
  link = new Link(
    () => ({ do: "hello", link: location.hash.slice(1, 200), key: this.key, tab: this.tab }),
    (parts) => this.hear(parts),
    () => this.draw(),
  );

  /** @param {Parts} parts */
  hear({ key, said, ping, ...parts }) {
    const was = this.parts;
    this.parts = parts.door && parts.door.state !== "seated" ? parts : { ...was, ...parts };
    if (key) this.key = stored("key", key);
    if (said) this.say(said);
    if (ping) this.dispatchEvent(new CustomEvent("ping", { detail: ping }));
    if (parts.door) this.enter(parts.door.state);
    if (parts.prompt?.mine && parts.prompt.id !== was.prompt?.id) this.call([120, 60, 120]);
    else if (parts.act?.turn && was.act?.turn === false) this.call([80]);
    else if (parts.whispers?.at(-1)?.from_gm && was.whispers && this.unread) this.buzz([60]);
    this.draw();
  }

  /** @param {string} state */
  enter(state) {
    if (state === "names" && this.name) this.send({ do: "join", name: this.name });
    if (state === "seated" && this.note) this.send({ do: "look", tab: this.tab, note: this.note });
    if (state === "seated" || ENDINGS.includes(state)) this.name = "";
    if (ENDINGS.includes(state)) this.link.retries = false;
  }

  get unread() {
    const last = this.parts.whispers?.filter((each) => each.from_gm).at(-1);
    return last !== undefined && `${this.key}/${last.number}` !== stored("read");
  }

  markRead() {
    const last = this.parts.whispers?.filter((each) => each.from_gm).at(-1);
    if (last) stored("read", `${this.key}/${last.number}`);
  }

  /** @param {number[]} pattern */
  buzz(pattern) {
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
  }

  /** @param {number[]} pattern */
  call(pattern) {
    this.buzz(pattern);
    this.settle();
  }

  settle() {
    this.settling = true;
    clearTimeout(this.timers.settling);
    this.timers.settling = setTimeout(() => ((this.settling = false), this.draw()), SETTLE_MS);
  }

  /** @param {string} text */
  say(text) {
    this.said = text;
    clearTimeout(this.timers.said);
    if (text) this.timers.said = setTimeout(() => this.say(""), 3000 + 40 * text.length);
    this.draw();
  }

  /** @param {object} message */
  send(message) {
    const sent = this.link.send(message);
    if (!sent) this.say("Not connected, so that was not sent.");
    return sent;
  }

  /** Send what may change the campaign.
   * @param {object} message
   */
  tap(message) {
    if (this.settling) return;
    this.settle();
    this.send(message);
    this.draw();
  }

  get revision() {
    return this.parts.head?.revision ?? 0;
  }

  /**
   * @param {import("./types.js").Tab} tab
   * @param {string} view
   * @param {string | null} note
   */
  go(tab, view = "", note = null) {
    if (tab !== this.tab || note !== this.note) this.link.send({ do: "look", tab, note });
    Object.assign(this, { tab, view, note });
    this.draw();
  }

  draw() {
    this.dispatchEvent(new Event("draw"));
  }
}

export const table = new Table();
