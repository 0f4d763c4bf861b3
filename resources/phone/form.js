// Any form that the seat opens: an action's options, a backstory, a new hero.

import { h } from "./dom.js";
import { picture, titleBar } from "./parts.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Form} Form */
/** @typedef {import("./types.js").Field} Field */
/** @typedef {(value: string | number | boolean, on?: boolean) => void} Setter */

const LONG_TEXT = 1000;
const TYPING_MS = 400;
/** The step in view, of a form that has steps. It goes by name, since a choice can add a step. */
let place = { form: 0, step: "" };
/** Typing that the table has not yet sent back, by field. It outlasts a drop, and a prompt that comes in between.
 * @type {Map<string, string>} */
const unsent = new Map();
let typingTimer = 0;

export function sendTyping() {
  clearTimeout(typingTimer);
  for (const [field, value] of unsent) table.link.send({ do: "set", form: place.form, field, value });
}

/**
 * @param {Field} field
 * @param {Setter} set
 */
function choices(field, set) {
  const chips = field.choices.map((choice) => {
    const blocked = Boolean(choice.barred) && !choice.chosen;
    const onclick = () => (blocked ? table.say(choice.barred) : set(choice.id, field.kind === "one" || !choice.chosen));
    return h(
      `button.chip.${choice.barred ? "barred" : ""}`,
      {
        type: "button",
        "data-key": choice.id,
        "aria-pressed": choice.chosen,
        "aria-label": choice.picture ? choice.label : null,
        onclick,
      },
      choice.picture ? picture(choice.picture) : choice.label,
      choice.detail && h("small", {}, choice.detail),
    );
  });
  const tips = field.choices.filter((choice) => choice.tip).map((choice) => h("small.rule", {}, choice.tip));
  return [h("div.chips", {}, chips), ...tips];
}

/** @param {Field} field */
function textBox(field) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    unsent.set(field.name, target.value);
    clearTimeout(typingTimer);
    typingTimer = setTimeout(sendTyping, TYPING_MS);
  };
  if (unsent.get(field.name) === field.value) unsent.delete(field.name);
  const value = unsent.get(field.name) ?? String(field.value);
  const shared = {
    "aria-label": field.label,
    "data-follows": true,
    maxlength: field.high,
    oninput,
    onchange: sendTyping,
  };
  return field.high > LONG_TEXT ? h("textarea", { ...shared, rows: 12 }, value) : h("input", { ...shared, value });
}

/**
 * @param {Field} field
 * @param {Setter} set
 */
function control(field, set) {
  const chip = (/** @type {string} */ text, /** @type {number | boolean} */ value, more = {}) =>
    h("button.chip", { type: "button", onclick: () => set(value), ...more }, text);
  const number = Number(field.value);
  switch (field.kind) {
    case "text":
      return [textBox(field)];
    case "flag":
      return [
        h(
          "div.chips",
          {},
          chip("No", false, { "aria-pressed": !field.value }),
          chip("Yes", true, { "aria-pressed": Boolean(field.value) }),
        ),
      ];
    case "number":
      return [
        h(
          "div.chips",
          {},
          chip("−", number - 1, { disabled: number <= field.low }),
          h("output", {}, `${number}`),
          chip("+", number + 1, { disabled: number >= field.high }),
        ),
      ];
    default:
      return choices(field, set);
  }
}

/**
 * @param {Form} form
 * @param {Field} field
 */
function fieldSet(form, field) {
  /** @type {Setter} */
  const set = (value, on = true) => {
    sendTyping();
    // A choice may fill in a text.
    if (table.send({ do: "set", form: form.id, field: field.name, value, on })) unsent.clear();
  };
  return h("fieldset", { "data-key": field.name }, h("legend", {}, field.label), control(field, set));
}

/** The page, and the bar that stays under it.
 * @param {Form} form
 */
export function formPage(form) {
  if (place.form !== form.id) {
    place = { form: form.id, step: "" };
    unsent.clear();
  }
  const steps = [...new Set(form.fields.map((field) => field.page))];
  const now = Math.max(0, steps.indexOf(place.step));
  const last = now >= steps.length - 1;
  const turn = (/** @type {number} */ step) => (sendTyping(), (place.step = steps[step]), table.draw());
  const submit = () => {
    sendTyping();
    table.view = "";
    table.tap({ do: "submit", form: form.id, revision: table.revision });
  };
  const tabs = steps.map((name, step) =>
    h("button.chip", { type: "button", "aria-pressed": step === now, onclick: () => turn(step) }, name),
  );
  const fields = form.fields.filter((field) => field.page === steps[now]);
  const rule =
    form.rule &&
    (fields.length > 2
      ? h("details.card", {}, h("summary", {}, "The rule"), h("p.rule", {}, form.rule))
      : h("p.rule", {}, form.rule));
  return {
    key: `form-${form.id}-${steps[now]}`,
    page: [
      titleBar(form.title, () => table.send({ do: "close" })),
      steps.length > 1 && h("div.chips.steps", { "data-key": "steps" }, tabs),
      rule,
      ...fields.map((field) => fieldSet(form, field)),
    ],
    bar: h(
      "footer",
      {},
      form.detail && h("small", { "data-key": "detail" }, form.detail),
      last && form.refusal && h("small.refusal", { "data-key": "refusal" }, form.refusal),
      last
        ? h(`button.go.${form.refusal ? "barred" : ""}`, { type: "button", onclick: submit }, form.verb)
        : h("button.go", { type: "button", onclick: () => turn(now + 1) }, `Next: ${steps[now + 1]}`),
    ),
  };
}
