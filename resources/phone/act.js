// The Act tab: what the player can do now.

import { h } from "./dom.js";
import { actionCard, button, heroCards, logEntry, offerCard, picture, pips, titleBar } from "./parts.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Act} Act */
/** @typedef {import("./types.js").Head} Head */

const IN_FRONT = 2;

/**
 * @param {Act} act
 * @param {Head} head
 */
function targets({ targets }, { hero, target }) {
  const faces = targets.map((each) => {
    const onclick = () =>
      table.send({ do: "aim", hero: hero?.id ?? null, target: each.id === target ? null : each.id });
    const attributes = {
      type: "button",
      "data-key": each.id,
      "aria-pressed": each.id === target,
      "aria-label": each.name,
      onclick,
    };
    return h(`button.target.${each.down ? "down" : ""}`, attributes, picture(each.picture), h("small", {}, each.name));
  });
  const chosen = targets.find((each) => each.id === target);
  const about = chosen && [chosen.name, chosen.relation, ...chosen.badges].filter(Boolean).join(" · ");
  return [
    h("div.targets", { "data-key": "targets" }, faces),
    h("small.aim", { "data-key": "aim" }, about || "No target: actions take the nearest.", pips(chosen?.life ?? null)),
  ];
}

/** @param {Act} act */
function choices({ actions, moves }) {
  const front = actions.filter((card, index) => !card.danger && (index === 0 || !card.barred)).slice(0, IN_FRONT);
  const open = moves.filter((card) => !card.barred).map((card) => card.label);
  return [
    ...front.map((card, index) => actionCard(card, index === 0)),
    moves.length &&
      button(
        "Move…",
        open.join(" · ") || moves[0].note,
        () => table.go("act", "moves"),
        open.length ? "single" : "single.barred",
      ),
    button(
      "All actions…",
      actions
        .filter((card) => !card.barred && !front.includes(card))
        .map((card) => card.label)
        .join(" · "),
      () => table.go("act", "actions"),
      "single",
    ),
  ];
}

/** @param {Act} act */
function aftermath({ last, late, undo }) {
  const offers = late.map(({ request, question, ...offer }) => {
    const cost = [offer.cost, question].filter(Boolean).join(" · ");
    return offerCard({ ...offer, cost }, (option) =>
      table.tap({ do: "reopen", request, option, revision: table.revision }),
    );
  });
  return [
    last.length && h("div.stack", { "data-key": "last", role: "status" }, last.map(logEntry)),
    ...offers,
    undo && button("↶ Undo", undo, () => table.tap({ do: "undo", revision: table.revision }), "single"),
  ];
}

/**
 * @param {Act} act
 * @param {Head} head
 */
export function actTab(act, head) {
  const free = act.actions.length > 0;
  if (free && (table.view === "moves" || table.view === "actions")) {
    const title = table.view === "moves" ? "Move" : "All actions";
    const cards = [...act[table.view]].sort((a, b) => Number(a.barred) - Number(b.barred));
    return [titleBar(title), ...cards.map((card) => actionCard(card))];
  }
  const { prompt } = table.parts;
  const aims = act.targets.length > 0 && !head.hero?.down;
  const words = prompt ? `${prompt.waiting}…` : act.turn ? `Your turn.${aims ? " At whom?" : ""}` : act.standing;
  // Off one's turn, what has just happened matters more than what could be done.
  const first = !act.turn || !free;
  return [
    act.story && h("p.story", { "data-key": "story" }, act.story),
    h(act.turn && !prompt ? "h2.turn" : "p.standing", { "data-key": "standing" }, words),
    ...(head.hero && !act.heroes.length ? [] : heroCards(act.heroes)),
    ...(first ? aftermath(act) : []),
    ...(aims ? targets(act, head) : []),
    ...(free ? choices(act) : []),
    button("Ask the GM", "Something else, in a whisper", () => table.go("act", "whispers"), "single"),
    ...(first ? [] : aftermath(act)),
    act.goal && h("p.standing", { "data-key": "goal" }, `Goal: ${act.goal}`),
    act.around.length && h("p.standing", { "data-key": "around" }, `Here: ${act.around.join(" · ")}`),
  ];
}
