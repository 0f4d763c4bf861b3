// The small things that several tabs draw.

import { h } from "./dom.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Card} Card */

const MOST_PIPS = 8;
const MARKS = { success: "◆", partial: "◐", failure: "✕" };

/**
 * @param {string} name
 * @param {string} alt
 */
export const picture = (name, alt = "") => h("skysea-picture", { name, "data-alt": alt });

/** @param {import("./types.js").Meter | null} life */
export function pips(life) {
  if (!life) return null;
  const most = Math.max(life.most ?? 0, life.value);
  const text = most > MOST_PIPS ? `${life.value}/${most}` : "●".repeat(life.value) + "○".repeat(most - life.value);
  return h("span.pips", { role: "img", "aria-label": `${life.label} ${life.value} of ${most}` }, text);
}

/**
 * @param {string} label
 * @param {string} note
 * @param {() => unknown} onclick
 * @param {string} look
 */
export function button(label, note, onclick, look = "") {
  return h(
    `button.card.${look}`,
    { type: "button", "data-key": label, onclick },
    h("b", {}, label),
    note && h("small", {}, note),
  );
}

/**
 * @param {Card} card
 * @param {boolean} options
 */
export function take(card, options = false) {
  if (!(options || card.form || card.barred)) table.view = "";
  table.tap({ do: "take", listing: card.listing, action: card.id, revision: table.revision, options });
}

/**
 * @param {Card} card
 * @param {boolean} bright
 */
export function actionCard(card, bright = false) {
  const look = card.barred ? "barred" : card.danger ? "danger" : bright ? "bright" : "";
  const label = card.label + (card.form && !card.barred ? "…" : "");
  const more = { type: "button", "aria-label": `Options and rule: ${card.label}`, onclick: () => take(card, true) };
  return h(
    "div.action",
    { "data-key": card.id },
    button(label, card.note, () => take(card), look),
    card.options && h("button.more", more, "⋯"),
  );
}

/** @param {import("./types.js").Entry} entry */
export function logEntry(entry) {
  const dice = entry.dice.map((die) =>
    h(`span.die.${die.kept ? "" : "dropped"}`, { title: `d${die.sides}` }, `${die.face}`),
  );
  return h(
    `div.entry.${entry.outcome ?? ""}`,
    {},
    h("b", {}, entry.outcome && h("i", {}, `${MARKS[entry.outcome]} `), entry.text),
    dice.length && h("div.dice", {}, dice),
    entry.lines.map((line) => h("small", {}, line)),
  );
}

/** One offer. With several ways to take it, it opens to them.
 * @param {import("./types.js").Offer} offer
 * @param {(option: string) => unknown} choose
 */
export function offerCard(offer, choose) {
  const [first] = offer.variants;
  if (offer.variants.length === 1) {
    const note = [first.label, offer.cost, offer.does || first.tip].filter(Boolean).join(" · ");
    return button(offer.label, note, () => choose(first.id), offer.suggested ? "bright.brief" : "brief");
  }
  const ways = offer.variants.map((each) =>
    h("button.chip", { type: "button", "data-key": each.id, onclick: () => choose(each.id) }, each.label),
  );
  return h(
    "details.card",
    { "data-key": offer.label },
    h("summary", {}, h("b", {}, `${offer.label}…`), offer.cost && h("small", {}, offer.cost)),
    first.tip && h("small", {}, first.tip),
    h("div.chips", {}, ways),
  );
}

/**
 * @param {string} title
 * @param {() => unknown} onclick
 */
export function titleBar(title, onclick = () => table.go(table.tab)) {
  return h(
    "div.title",
    { "data-key": "title" },
    h("button.back", { type: "button", "aria-label": "Back", onclick }, "‹"),
    h("h2", {}, title),
  );
}

/** The ways to get a hero, or the one that the GM is being asked about.
 * @param {Card[]} cards
 */
export function heroCards(cards) {
  const { asked } = table.parts;
  return [asked && h("p.notice", {}, `${asked}: waiting for the GM.`), ...cards.map((card) => actionCard(card))];
}
