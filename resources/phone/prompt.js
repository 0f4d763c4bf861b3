// A question for this player: a reaction, or the faces of real dice.

import { h } from "./dom.js";
import { button, logEntry, offerCard } from "./parts.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Prompt} Prompt */

/**
 * @param {Prompt} prompt
 * @param {(reply: number[] | null) => unknown} answer
 */
function realDice({ dice }, answer) {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    answer(new FormData(event.target).getAll("face").map(Number));
  };
  const inputs = dice.map((sides) =>
    h(
      "label",
      {},
      `d${sides}`,
      h("input", { name: "face", type: "number", inputmode: "numeric", min: 1, max: sides, required: true }),
    ),
  );
  return [
    h("form.stack", { onsubmit }, h("div.faces", {}, inputs), h("button.go", {}, "That's my roll")),
    button("Roll for me", "", () => answer(null)),
  ];
}

/** @param {Prompt} prompt */
export function promptPage(prompt) {
  const answer = (/** @type {string | number[] | null} */ reply) =>
    table.tap({ do: "answer", prompt: prompt.id, reply });
  const { pass } = prompt;
  return [
    h("div.question", { role: "alert" }, h("h2", {}, prompt.question), prompt.rolled && logEntry(prompt.rolled)),
    ...(prompt.dice.length ? realDice(prompt, answer) : []),
    ...prompt.offers.map((offer) => offerCard(offer, answer)),
    prompt.recurs &&
      button("Not this round", "Pass, and don't ask again until the round is over", () =>
        table.tap({ do: "not-this-round", prompt: prompt.id }),
      ),
    pass && button(pass.label, "", () => answer(pass.id), "pass"),
  ];
}
