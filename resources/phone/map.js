// <skysea-map>: the players' map as a picture, with tokens over it. Drag, pinch, and double-tap to ping.

import { h, update } from "./dom.js";
import { picture, pips } from "./parts.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Shares} Shares */
/** @typedef {{x: number, y: number}} Point */

const MOST_ZOOM = 8;
const FIRST_ZOOM = 2.2;
const TAP = { pixels: 12, doubleMs: 400 };
const TOKEN_PIXELS = 34;
/** The share of the picture at the middle of the view, and how many views wide the picture is. It outlasts the tab. */
const camera = { x: 0.5, y: 0.5, zoom: 1, scene: /** @type {string | null} */ (null) };

const clamp = (/** @type {number} */ value, low = 0, high = 1) => Math.min(high, Math.max(low, value));
const apart = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Push each token aside until it covers none before it.
 * @param {Point[]} points
 */
function spread(points) {
  /** @type {Point[]} */
  const placed = [];
  for (const point of points) {
    let at = point;
    for (let turn = 1; turn < 24 && placed.some((other) => apart(other, at) < TOKEN_PIXELS); turn++) {
      const reach = TOKEN_PIXELS * 0.45 * Math.sqrt(turn);
      at = { x: point.x + reach * Math.cos(turn * 2.4), y: point.y + reach * Math.sin(turn * 2.4) };
    }
    placed.push(at);
  }
  return placed;
}

class MapView extends HTMLElement {
  /** @type {Map<number, Point>} */
  fingers = new Map();
  travelled = 0;
  lastTap = { x: 0, y: 0, time: -Infinity };
  /** @type {{at: Shares, time: number}[]} */
  pings = [];
  listening = new AbortController();

  connectedCallback() {
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    table.addEventListener("draw", () => this.draw(), options);
    table.addEventListener("ping", (event) => this.showPing(/** @type {CustomEvent} */ (event).detail), options);
    addEventListener("resize", () => this.draw(), options);
    this.addEventListener("pointerdown", (event) => this.press(event), options);
    this.addEventListener("pointermove", (event) => this.drag(event), options);
    this.addEventListener("pointerup", (event) => this.lift(event), options);
    this.addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId), options);
    this.addEventListener("wheel", (event) => this.zoom(0.998 ** event.deltaY, this.pointOf(event)), {
      ...options,
      passive: true,
    });
    requestAnimationFrame(() => this.draw());
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  /** The picture's size on the screen. */
  get extent() {
    const [width, height] = table.parts.map?.size ?? [1, 1];
    return { x: this.clientWidth * camera.zoom, y: (this.clientWidth * camera.zoom * height) / width };
  }

  /** From the middle of the view.
   * @param {MouseEvent} event
   */
  pointOf(event) {
    const box = this.getBoundingClientRect();
    return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.target instanceof HTMLButtonElement) return;
    this.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, this.pointOf(event));
    this.travelled = this.fingers.size > 1 ? Infinity : 0;
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const was = this.fingers.get(event.pointerId);
    if (!was) return;
    const now = this.pointOf(event);
    const other = [...this.fingers].find(([id]) => id !== event.pointerId)?.[1];
    this.fingers.set(event.pointerId, now);
    this.travelled += apart(was, now);
    if (other) return this.zoom(apart(now, other) / Math.max(1, apart(was, other)), other);
    camera.x -= (now.x - was.x) / this.extent.x;
    camera.y -= (now.y - was.y) / this.extent.y;
    this.draw();
  }

  /** @param {PointerEvent} event */
  lift(event) {
    if (!this.fingers.delete(event.pointerId) || this.travelled > TAP.pixels) return;
    const at = this.pointOf(event);
    const twice = event.timeStamp - this.lastTap.time < TAP.doubleMs && apart(at, this.lastTap) < 3 * TAP.pixels;
    this.lastTap = { ...at, time: twice ? -Infinity : event.timeStamp };
    if (twice)
      table.send({ do: "ping", x: clamp(camera.x + at.x / this.extent.x), y: clamp(camera.y + at.y / this.extent.y) });
  }

  /**
   * @param {number} factor
   * @param {Point} about The point that stays where it is.
   */
  zoom(factor, about = { x: 0, y: 0 }) {
    const before = this.extent;
    camera.zoom = clamp(camera.zoom * factor, 1, MOST_ZOOM);
    camera.x += about.x / before.x - about.x / this.extent.x;
    camera.y += about.y / before.y - about.y / this.extent.y;
    this.draw();
  }

  /** @param {Shares} at */
  showPing(at) {
    const ping = { at, time: performance.now() };
    this.pings.push(ping);
    setTimeout(() => ((this.pings = this.pings.filter((each) => each !== ping)), this.draw()), 1800);
  }

  findHero() {
    const own = table.parts.map?.tokens.find((token) => token.id === table.parts.head?.hero?.id);
    Object.assign(camera, own ? { x: own.at[0], y: own.at[1], zoom: FIRST_ZOOM } : { x: 0.5, y: 0.5, zoom: 1 });
  }

  draw() {
    const { map, head } = table.parts;
    if (!map?.picture || !this.clientWidth) return update(this, [h("p.standing", {}, map?.why ?? "")]);
    if (camera.scene !== map.scene) this.findHero();
    camera.scene = map.scene;
    const { extent } = this;
    const edge = {
      x: Math.min(0.5, this.clientWidth / 2 / extent.x),
      y: Math.min(0.5, this.clientHeight / 2 / extent.y),
    };
    camera.x = clamp(camera.x, edge.x, 1 - edge.x);
    camera.y = clamp(camera.y, edge.y, 1 - edge.y);
    const onPicture = (/** @type {Shares} */ [x, y]) => ({ x: x * extent.x, y: y * extent.y });
    const place = (/** @type {Point} */ { x, y }) => `left: ${x}px; top: ${y}px`;
    const feet = spread(map.tokens.map((token) => onPicture(token.at)));
    const tokens = map.tokens.map((token, index) => {
      const look = [token.down && "down", token.id === head?.hero?.id && "own"].filter(Boolean).join(".");
      const attributes = { "data-key": token.id, role: "img", "aria-label": token.name, style: place(feet[index]) };
      const level = token.level && h("b.level", {}, `${token.level < 0 ? "▼" : "▲"}${Math.abs(token.level)}`);
      return h(`div.token.${look}`, attributes, picture(token.picture), pips(token.life), level);
    });
    const labels =
      camera.zoom > 1.5 ? map.labels.map(({ text, at }) => h("span.place", { style: place(onPicture(at)) }, text)) : [];
    const pings = this.pings.map(({ at, time }) => h("span.ping", { "data-key": time, style: place(onPicture(at)) }));
    const corner = { x: this.clientWidth / 2 - camera.x * extent.x, y: this.clientHeight / 2 - camera.y * extent.y };
    const control = (/** @type {string} */ text, /** @type {string} */ name, /** @type {() => unknown} */ onclick) =>
      h("button.chip", { type: "button", "aria-label": name, onclick }, text);
    update(this, [
      h(
        "div.ground",
        { style: `${place(corner)}; width: ${extent.x}px; height: ${extent.y}px` },
        picture(map.picture, map.scene || "The map"),
        h("div", {}, labels),
        h("div", {}, tokens),
        h("div", {}, pings),
      ),
      h(
        "div.controls",
        { "data-key": "controls" },
        h("small", {}, "Double-tap to ping"),
        control("Me", "Find my hero", () => (this.findHero(), this.draw())),
        control("−", "Zoom out", () => this.zoom(1 / 1.5)),
        control("+", "Zoom in", () => this.zoom(1.5)),
      ),
    ]);
  }
}

customElements.define("skysea-map", MapView);
