// <skysea-app>: the whole page. It holds no rules, and draws what the seat hands it.

import { actTab } from "./act.js";
import { h, update } from "./dom.js";
import { doorPage } from "./door.js";
import { formPage, sendTyping } from "./form.js";
import { header } from "./head.js";
import { journalTab, whispersPage } from "./journal.js";
import "./map.js";
import { button } from "./parts.js";
import "./picture.js";
import { promptPage } from "./prompt.js";
import { realmTab } from "./realm.js";
import { sheetTab } from "./sheet.js";
import { table } from "./table.js";

/** @typedef {import("./types.js").Head} Head */
/** @typedef {import("./dom.js").Child} Child */

const TABS = /** @type {const} */ (["act", "sheet", "map", "realm", "journal"]);
/** The prompt that the player has left for another tab, and the handout that they have opened. */
const seen = { prompt: 0, handout: "" };

/** @param {Head} head */
function tabPage(head) {
  const { act, sheet, journal } = table.parts;
  if (table.view === "whispers") return whispersPage();
  switch (table.tab) {
    case "act":
      return act ? actTab(act, head) : [];
    case "sheet":
      return sheet
        ? sheetTab(sheet)
        : [!head.hero && h("p.standing", {}, "You have no hero yet. Choose one under Act.")];
    case "map":
      return [h("skysea-map")];
    case "realm":
      return table.parts.realm ? realmTab(table.parts.realm) : [];
    case "journal":
      return journal ? journalTab(journal) : [];
  }
}

/** A question comes before all else, until the player turns to another tab.
 * @param {Head} head
 * @returns {{key: string, page: Child[], bar?: Child}}
 */
function content(head) {
  const { prompt, form } = table.parts;
  if (prompt?.mine && (seen.prompt !== prompt.id || table.tab === "act"))
    return { key: `prompt-${prompt.id}`, page: promptPage(prompt) };
  if (form && table.tab === formTab(form.id) && table.view !== "whispers") return formPage(form);
  return { key: [table.tab, table.view, table.note].join("-"), page: tabPage(head) };
}

let opened = { form: 0, tab: table.tab };

/** A form stays on the tab that opened it, so the map can be looked at meanwhile.
 * @param {number} form
 */
function formTab(form) {
  if (opened.form !== form) opened = { form, tab: table.tab };
  return opened.tab;
}

/** @param {Head} head */
function notices({ locked, handout }) {
  const read = () => handout && ((seen.handout = handout.id), table.go("journal", "", handout.id));
  return h(
    "aside",
    {},
    !table.link.live &&
      h("p.notice", { "data-key": "offline" }, "Reconnecting… The GM can answer for you on the laptop."),
    locked && h("p.notice", { "data-key": "locked" }, locked),
    table.unread &&
      table.view !== "whispers" &&
      button("The GM whispers to you", "", () => table.go("journal", "whispers"), "bright"),
    handout && handout.id !== seen.handout && button(`The GM shows: ${handout.title}`, "", read, "bright.single"),
  );
}

/** @param {boolean} asking */
function tabBar(asking) {
  const { prompt } = table.parts;
  const tabs = TABS.filter((tab) => tab !== "realm" || table.parts.head?.has_realm).map((tab) => {
    const onclick = () => ((seen.prompt = prompt?.id ?? 0), sendTyping(), table.go(tab));
    const current = tab === (asking ? "act" : table.tab);
    const look = tab === "act" && prompt?.mine && !asking ? "calling" : "";
    return h(
      `button.${look}`,
      { type: "button", "aria-current": current ? "page" : null, onclick },
      tab[0].toUpperCase() + tab.slice(1),
    );
  });
  return h("nav", {}, tabs);
}

/** @param {Head} head */
function seated(head) {
  const { key, page, bar } = content(head);
  return [header(head), notices(head), h("main", { "data-key": key }, page), bar, tabBar(key.startsWith("prompt"))];
}

class App extends HTMLElement {
  connectedCallback() {
    table.addEventListener("draw", () => this.draw());
    addEventListener("hashchange", () => table.link.open());
    // The phone's own Back steps out of a list or a form, as the arrow does.
    addEventListener("popstate", () => this.querySelector("button.back")?.dispatchEvent(new Event("click")));
    table.link.open();
    this.draw();
  }

  draw() {
    const { door, head } = table.parts;
    const outside = () => [h("main.door", { "data-key": door?.state }, h("h1", {}, "Skysea"), doorPage(door))];
    const said = table.said && h("button.said", { type: "button", onclick: () => table.say("") }, table.said);
    this.setAttribute("aria-busy", String(table.settling));
    update(this, [
      ...(door?.state === "seated" && head ? seated(head) : outside()),
      h("output", { "data-key": "said" }, said),
    ]);
    if (this.querySelector("button.back") && !history.state) history.pushState("inside", "");
  }
}

customElements.define("skysea-app", App);
