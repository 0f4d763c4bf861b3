// A shared note or a handout. The seat has read its Markdown; nothing in it is fetched from anywhere else.

import { h } from "./dom.js";
import { picture, titleBar } from "./parts.js";
import { table } from "./table.js";

/** The picture that is shown large. */
let enlarged = "";

/**
 * @param {string} name
 * @param {string} alt
 */
function handout(name, alt) {
  const onclick = () => ((enlarged = enlarged === name ? "" : name), table.draw());
  const attributes = { type: "button", "aria-label": `Enlarge or shrink ${alt}`, onclick };
  return h(
    "div.scroller",
    {},
    h(`button.handout.${enlarged === name ? "enlarged" : ""}`, attributes, picture(name, alt)),
  );
}

/** @param {import("./types.js").Run} run */
function runOf({ text, styles, note, picture }) {
  if (picture) return handout(picture, text);
  if (note) return h("button.link", { type: "button", onclick: () => table.go("journal", "", note) }, text);
  return h(["span", ...styles].join("."), {}, text);
}

/**
 * @param {import("./types.js").Block} block
 * @returns {HTMLElement}
 */
function blockOf({ kind, mark, runs, blocks }) {
  const [words, inner] = [runs.map(runOf), blocks.map(blockOf)];
  switch (kind) {
    case "heading":
      return h("h3", {}, words);
    case "item":
      return h("div.listed", {}, h("span", {}, mark), h("div", {}, inner));
    case "quote":
      return h("blockquote", {}, h("b", {}, words), inner);
    case "code":
      return h("pre", {}, words);
    case "rule":
      return h("hr");
    case "table":
      return h("div.scroller", {}, h("table", {}, inner));
    case "row":
      return h(
        "tr",
        {},
        inner.map((cell) => h("td", {}, cell)),
      );
    default:
      return h("p", {}, words);
  }
}

/** @param {import("./types.js").Note} note */
export function notePage({ title, picture, blocks }) {
  return [titleBar(title), picture && handout(picture, title), h("article", {}, blocks.map(blockOf))];
}
