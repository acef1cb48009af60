// The log of measures, from which each can be undone.

/** @import { Measure, MeasurePage } from "protocol" */
import { dateText } from "../../i18n/describe.js";
import { t, translateName } from "../../i18n/i18n.js";
import { pagedList } from "../../parts/paged-list.js";
import { button, checkbox } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ignoreTapsBriefly } from "../../ui/steady.js";
import { read, undo } from "./api.js";
import { carryOut } from "./measures.js";

/**
 * @param {string | null} player Null for everyone's.
 * @param {() => unknown} onUndone
 */
export function measureLog(player, onUndone) {
  const holder = h("div", { tabindex: -1 });
  let onlyInForce = false;

  function reload() {
    const hadFocus = holder.contains(document.activeElement);
    const list = pagedList({
      route: "measures",
      query: { player: player ?? "", status: onlyInForce ? "in_force" : "" },
      read,
      rows: (/** @type {MeasurePage} */ { measures }) => measures.map(row),
      empty: () => h("p", { class: "muted" }, t("admin.emptyLog")),
    });
    holder.replaceChildren(list);
    ignoreTapsBriefly(holder);
    if (hadFocus) holder.focus({ preventScroll: true });
  }

  /** @param {Measure} measure */
  function row(measure) {
    const label = t("admin.undoWhat", {
      what: t(`measure.${measure.kind}`),
      who: subject(measure),
    });
    const onclick = async () => {
      if (!(await isMeant(measure, label))) return;
      await carryOut(undo(measure.id));
      reload();
      onUndone();
    };
    const control = measure.can_undo && button(t("admin.undo"), onclick, { "aria-label": label });
    return h("li", { class: "list-row" }, description(measure), control);
  }

  const filter = checkbox(t("admin.onlyInForce"), false, (checked) => {
    onlyInForce = checked;
    reload();
  });
  const heading = h("div", { class: "admin-heading" }, h("h2", {}, t("admin.log")), filter);
  reload();
  return { element: h("section", { class: "stack" }, heading, holder), reload };
}

/**
 * Asks before an undo that takes something from the player.
 * @param {Measure} measure
 * @param {string} title
 */
async function isMeant({ kind }, title) {
  if (kind !== "reset_name" && kind !== "new_link") return true;
  const text = t(kind === "reset_name" ? "admin.undoReset" : "admin.undoLink");
  return confirmed({ title, text, action: t("admin.undo") });
}

/** @param {Measure} measure */
function subject({ network, name }) {
  return network ?? (name ? translateName(name) : t("seat.deleted"));
}

/** @param {Measure} measure */
function description(measure) {
  const { kind, player, taken_at_ms: taken, ends_at_ms: ends, undone_at_ms: undone } = measure;
  const who = player
    ? h("a", { href: `admin?player=${player}`, dir: "auto" }, subject(measure))
    : h("span", {}, subject(measure));
  const times = [
    dateText(taken),
    ends && t("admin.until", { date: dateText(ends) }),
    undone && t("admin.undone", { date: dateText(undone) }),
  ];
  return h(
    "span",
    { class: "list-text" },
    h("span", { class: "wrapped" }, h("strong", {}, t(`measure.${kind}`)), " · ", who),
    h("span", { class: "muted" }, times.filter(Boolean).join(" · ")),
  );
}
