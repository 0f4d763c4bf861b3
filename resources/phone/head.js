// The hero at a glance, over every tab.

import { h } from "./dom.js";
import { picture, pips } from "./parts.js";
import { table } from "./table.js";

/** @param {import("./types.js").Head} head */
function switcher({ heroes, hero }) {
  const chips = heroes.map(({ id, name }) => {
    const onclick = () => table.send({ do: "aim", hero: id, target: null });
    return h("button.chip", { type: "button", "aria-pressed": id === hero?.id, onclick }, name);
  });
  return heroes.length > 1 && h("div.chips.line", { "data-key": "heroes" }, chips);
}

/** @param {import("./types.js").Head} head */
export function header(head) {
  const { hero } = head;
  const pause = { type: "button", "aria-label": "Pause, please", onclick: () => table.send({ do: "pause" }) };
  const meters = hero?.meters.map(({ label, short, value, colour }) =>
    h(`span.meter.${colour}`, { title: label }, `${short} `, h("b", {}, `${value}`)),
  );
  const badges = hero?.badges.map(({ label, tip }) =>
    h("button.badge", { type: "button", onclick: () => table.say(tip || label) }, label),
  );
  return h(
    "header",
    {},
    h(
      "div.who",
      {},
      hero && picture(hero.picture),
      h(
        "div.names",
        {},
        h("div", {}, h("h1", {}, hero?.name ?? head.player), pips(hero?.life ?? null)),
        h("small", {}, hero?.where),
      ),
      h("button.pause", pause, h("i"), h("small", {}, "Pause")),
    ),
    meters?.length && h("div.meters", { "data-key": "meters" }, meters),
    badges?.length && h("div.chips.line", { "data-key": "badges" }, badges),
    switcher(head),
  );
}
