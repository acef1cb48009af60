// The games that are kept on this device.

import { isRefusal } from "../../core/refusal.js";
import { t } from "../../i18n/i18n.js";
import { localRooms, removeGame } from "../../local/store.js";
import { describeGame } from "../../local/view.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h, patch } from "../../ui/dom.js";
import { failure } from "../../ui/notice.js";
import { gameRow } from "./rows.js";

const PAGE_LENGTH = 10;

/** Hidden while there are none. */
export function gamesOnDevice() {
  const element = h("section", { class: "on-device stack", hidden: true });
  let length = PAGE_LENGTH;

  async function draw() {
    const rooms = localRooms();
    const showMore = () => {
      length += PAGE_LENGTH;
      return draw();
    };
    const content = await Promise.all(rooms.slice(0, length).map(row)).then(
      (rows) => [
        h("ul", { class: "list" }, rows),
        rooms.length > length &&
          h("div", { class: "list-footer" }, button(t("page.more"), showMore)),
      ],
      (error) => failure("h2", error, draw),
    );
    element.hidden = rooms.length === 0;
    const note = h("p", { class: "muted" }, t("local.listText"));
    patch(element, h("h2", {}, t("local.list")), note, content);
  }

  /** @param {string} room */
  async function row(room) {
    const item = await describeGame(room).then(gameRow, (error) => {
      if (!isRefusal(error, "damaged")) throw error;
      return h("li", { "data-key": room }, h("p", { class: "list-row" }, t("error.damaged")));
    });
    item.append(iconButton("close", t("local.remove"), () => remove(room)));
    return item;
  }

  /** @param {string} room */
  async function remove(room) {
    const question = { title: t("local.removeAsk"), text: t("local.removeText") };
    if (!(await confirmed({ ...question, action: t("local.remove") }))) return;
    removeGame(room);
    draw();
  }

  draw();
  return element;
}
