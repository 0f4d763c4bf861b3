// The Realm tab: the players' map of the islands, and a card for each, to choose where to go.

import { h } from "./dom.js";
import { picture } from "./parts.js";
import { table } from "./table.js";

/** @param {import("./types.js").RealmIsland} island */
function islandCard({ id, name, words, reason, chosen, open }) {
  const onclick = () => table.tap({ do: "course", island: chosen ? "" : id });
  const choose = { type: "button", "aria-label": `Go to ${name} next`, "aria-pressed": chosen, onclick };
  return h(
    `div.card.island.${chosen ? "bright" : ""}`,
    { "data-key": id },
    h("div", {}, h("b", {}, name), h("small", {}, words), reason && h("small", {}, reason)),
    (open || chosen) && h("button.chip", choose, chosen ? "Next" : "Go"),
  );
}

/** @param {import("./types.js").Realm} realm */
export function realmTab(realm) {
  const near = table.view === "near";
  const onclick = () => table.go("realm", near ? "" : "near");
  const zoom = { type: "button", "aria-label": near ? "See all of the realm" : "Look closer", onclick };
  return [
    h("h2", {}, `Day ${realm.day}`),
    realm.picture
      ? h(`div.realm.${near ? "near" : ""}`, {}, h("button", zoom, picture(realm.picture, "The realm")))
      : h("p.standing", {}, "Drawing the realm…"),
    ...realm.islands.map(islandCard),
    realm.vessels.length > 0 && h("h3", {}, "Vessels"),
    ...realm.vessels.map(({ name, words }) => h("div.card", {}, h("b", {}, name), h("small", {}, words))),
    realm.town.length > 0 && h("h3", {}, "The town"),
    ...realm.town.map(({ name, words }) => h("div.card", {}, h("b", {}, name), h("small", {}, words))),
  ];
}
