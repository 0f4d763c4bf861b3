// Before a phone has a seat.

import { h } from "./dom.js";
import { button } from "./parts.js";
import { table } from "./table.js";

const ENDINGS = {
  unknown: "This link is not the table's any more. Scan the code on the GM's screen.",
  refused: "The GM has not let this phone in.",
  removed: "The GM has removed this phone from the table.",
  elsewhere: "Your seat is open in another tab.",
};

/** @param {string} name */
function join(name) {
  if (name.trim() && table.send({ do: "join", name })) table.name = name;
}

/** @param {string[]} names */
function picking(names) {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    join(String(new FormData(event.target).get("name")));
  };
  const input = h("input", { name: "name", maxlength: 40, required: true, autocomplete: "given-name" });
  return [
    h("h2", {}, "Who are you?"),
    ...names.map((name) => button(name, "", () => join(name))),
    h(
      "form.stack",
      { onsubmit },
      h("label", {}, names.length ? "New here? Your name" : "Your name", input),
      h("button.go", {}, "Ask to join"),
    ),
  ];
}

/** @param {import("./types.js").Door | undefined} door */
export function doorPage(door) {
  if (!door || door.state === "seated")
    return [h("p", {}, "Looking for the table… Is this phone on the room's Wi-Fi?")];
  if (door.state === "names") return picking(door.names ?? []);
  if (door.state === "waiting") {
    return [
      h("h2", {}, `Hello, ${door.name}`),
      h("p", {}, "Waiting for the GM to let you in. Your number is"),
      h("p.number", {}, `${door.number}`),
    ];
  }
  const again = door.state === "elsewhere" ? "Use it here" : "Try again";
  return [h("p", {}, ENDINGS[door.state]), button(again, "", () => table.link.open())];
}
