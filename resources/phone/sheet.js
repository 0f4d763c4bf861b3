// The Sheet tab. A tap on anything shows the rule behind it.

import { h } from "./dom.js";
import { actionCard, button, heroCards, take, titleBar } from "./parts.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Sheet} Sheet */

/** The tile whose rule is shown. */
let asked = "";

/** @param {Sheet["blocks"][number]} block */
function blockOf({ title, rule, lines }) {
  const tiles = lines.filter((line) => line.tile);
  const tile = (/** @type {(typeof lines)[number]} */ { name, value }) => {
    const onclick = () => ((asked = asked === name ? "" : name), table.draw());
    return h(
      "button.tile",
      { type: "button", "aria-pressed": asked === name, onclick },
      h("b", {}, value),
      h("small", {}, name),
    );
  };
  const item = (/** @type {(typeof lines)[number]} */ line) =>
    h(
      "div.item",
      {},
      h("div", {}, h("b", {}, line.name), h("span", {}, line.value)),
      [line.text, line.rule].map((text) => text && h("small.rule", {}, text)),
    );
  const explained = tiles.find((line) => line.name === asked);
  return h(
    "section",
    { "data-key": title },
    rule ? h("details", {}, h("summary", {}, h("h3", {}, title)), h("p.rule", {}, rule)) : h("h3", {}, title),
    tiles.length && h("div.tiles", {}, tiles.map(tile)),
    explained && h("p.rule", {}, explained.rule || rule),
    lines.filter((line) => !line.tile).map(item),
  );
}

/** @param {Sheet} sheet */
export function sheetTab(sheet) {
  if (table.view === "advances")
    return [titleBar("Learn an ability"), ...sheet.advances.map((card) => actionCard(card))];
  if (table.view === "heroes") return [titleBar("Another hero"), ...heroCards(sheet.heroes)];
  const writings = sheet.writings.map(({ id, title, text }) => {
    const card = sheet.cards.find((each) => each.id === id);
    return h(
      "section",
      { "data-key": id },
      h("h3", {}, title),
      text && h("p.writing", {}, text),
      card && button(`${card.label}…`, "", () => take(card)),
    );
  });
  const affordable = sheet.advances.filter((card) => !card.barred).length;
  return [
    h("p.standing", {}, sheet.subtitle),
    ...sheet.blocks.map(blockOf),
    sheet.advances.length &&
      button("Learn an ability…", affordable ? `${affordable} within your XP` : "See what XP will buy", () =>
        table.go("sheet", "advances"),
      ),
    ...writings,
    h("h3", {}, "At the table"),
    ...sheet.cards.filter((card) => !sheet.writings.some(({ id }) => id === card.id)).map((card) => actionCard(card)),
    sheet.heroes.length &&
      button("Another hero…", table.parts.asked ? "Waiting for the GM" : "", () => table.go("sheet", "heroes")),
  ];
}
