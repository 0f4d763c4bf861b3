// The Journal tab: clocks, shared notes and handouts, the log, and whispers with the GM.

import { h } from "./dom.js";
import { notePage } from "./note.js";
import { button, logEntry, titleBar } from "./parts.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Journal} Journal */

let draft = "";

/** @param {Journal["clocks"][number]} clock */
function clockRow({ name, filled, segments }) {
  const dial = h("span.dial", { style: `--filled: ${(100 * filled) / segments}%` });
  return h("div.clock", {}, dial, h("b", {}, name), h("small", {}, `${filled} of ${segments}`));
}

/** @param {Journal} journal */
export function journalTab({ story, clocks, notes, note, log }) {
  if (table.note && note) return notePage(note);
  if (table.view === "notes") {
    return [
      titleBar("Notes and handouts"),
      ...notes.map(({ id, title }) => button(title, "", () => table.go("journal", "", id))),
    ];
  }
  return [
    ...clocks.map(clockRow),
    button(
      "Whispers",
      table.parts.whispers?.at(-1)?.text ?? "Between you and the GM",
      () => table.go("journal", "whispers"),
      "single",
    ),
    notes.length &&
      button(
        "Notes and handouts",
        notes.map((each) => each.title).join(" · "),
        () => table.go("journal", "notes"),
        "single",
      ),
    ...(story ? [h("h3", {}, "The scene"), h("p.story", {}, story)] : []),
    h("h3", {}, "Log"),
    ...(log.length ? log.map(logEntry) : [h("p.standing", {}, "Nothing has happened here yet.")]),
  ];
}

export function whispersPage() {
  table.markRead();
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    if (draft.trim() && table.send({ do: "whisper", text: draft })) {
      draft = "";
      table.draw();
      event.target.reset();
    }
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (draft = target.value);
  const newestFirst = [...(table.parts.whispers ?? [])].reverse();
  return [
    titleBar("Whispers"),
    h(
      "form.whisper",
      { onsubmit },
      h("input", {
        "aria-label": "Whisper",
        placeholder: "Only the GM reads this",
        maxlength: 1000,
        value: draft,
        oninput,
      }),
      h("button.go", {}, "Send"),
    ),
    ...newestFirst.map(({ from_gm, text }) =>
      h(`p.bubble.${from_gm ? "" : "own"}`, {}, h("small", {}, from_gm ? "The GM" : "You"), text),
    ),
  ];
}
