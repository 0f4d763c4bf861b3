// The socket to the table. Phones sleep and drop it, so it is opened again whenever the page is seen.

const PATIENCE_MS = 6000;
const STAY_MS = 15000;
// Skysea has been upgraded since this page was loaded.
const OUTDATED = 4000;
const RETRY_MS = [300, 1000, 2000, 4000];

export class Link {
  /**
   * @param {() => object} hello The first message of each connection.
   * @param {(parts: import("./types.js").Parts) => void} hear
   * @param {() => void} dropped
   */
  constructor(hello, hear, dropped) {
    this.hello = hello;
    this.hear = hear;
    this.dropped = dropped;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.live = false;
    this.retries = true;
    this.failures = 0;
    this.timer = 0;
    this.awaited = false;
    document.addEventListener("visibilitychange", () => document.hidden || !this.retries || this.open());
    addEventListener("online", () => this.live || !this.retries || this.open());
  }

  open() {
    this.shut();
    this.retries = true;
    const edition = document.documentElement.dataset.edition;
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket?edition=${edition}`));
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onclose = (event) => (event.code === OUTDATED ? location.reload() : this.lose());
    socket.onmessage = (event) => {
      this.live = true;
      this.awaited = false;
      this.failures = 0;
      this.after(STAY_MS, () => this.send({ do: "stay" }));
      this.hear(JSON.parse(event.data));
    };
    this.after(PATIENCE_MS, () => this.lose());
  }

  /** Nothing is kept for later: by then the table will have moved on.
   * @param {object} message
   * @returns {boolean} Whether it went.
   */
  send(message) {
    if (!this.live || !this.socket) return false;
    this.socket.send(JSON.stringify(message));
    // Every message gets a reply, so silence means a dead socket.
    if (!this.awaited) this.after(PATIENCE_MS, () => this.lose());
    this.awaited = true;
    return true;
  }

  shut() {
    clearTimeout(this.timer);
    this.live = false;
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
  }

  lose() {
    this.shut();
    if (this.retries) this.after(RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)], () => this.open());
    this.dropped();
  }

  /**
   * @param {number} milliseconds
   * @param {() => unknown} then
   */
  after(milliseconds, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, milliseconds);
  }
}
