// `g/{code}`: a group. `?screen` fills a projector, and `?tournament=N` is one tournament's record.

/** @import { Visit } from "../../router/router.js" */
import { shapeOf } from "../../core/variants.js";
import { t } from "../../i18n/i18n.js";
import { setQuery } from "../../router/router.js";
import { h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { setTab } from "../../ui/tab.js";
import { showDesk } from "./desk.js";
import { Group } from "./group.js";
import { showPastTournament } from "./past.js";
import { showProjector } from "./projector.js";

/** A narrower screen gets the ordinary page. */
const NARROWEST_PROJECTOR_PX = 640;

/**
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
export function mount(main, { name, query, signal }) {
  // A far longer code would make the server hang up. Cut to this, it is merely refused.
  const code = name.slice(0, 200);
  const number = query.get("tournament");
  setTab(t("group.title", { code }));
  if (number) return showPastTournament(main, code, number, signal);

  const projector = query.has("screen") && innerWidth >= NARROWEST_PROJECTOR_PX;
  if (!projector) setQuery({ screen: null });
  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  const group = new Group(code, {
    linkedVariant: shapeOf(query.get("variant") ?? "")?.variant ?? "classic",
    projector,
    signal: stop.signal,
    onBadCode() {
      const back = h("a", { class: "button primary", href: "groups" }, t("nav.groups"));
      stop.abort();
      main.replaceChildren(notice("h1", t("group.missing"), t("groups.badCode"), back));
    },
  });
  (projector ? showProjector : showDesk)(main, group, stop.signal);
}
