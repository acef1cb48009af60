/** @import { Transport } from "../core/transport.js" */
/** @import { RoomOptions } from "./view.js" */
import { isRefusal } from "../core/refusal.js";
import { explain } from "../i18n/describe.js";
import { t } from "../i18n/i18n.js";
import { showPage } from "../router/router.js";
import { toast } from "../ui/feedback.js";
import { failure, homeLink, loading, notice } from "../ui/notice.js";
import { setTab } from "../ui/tab.js";
import { RoomModel } from "./model.js";
import { RoomView } from "./view.js";

/**
 * Fills `container` with a room, or with why it cannot be shown.
 * @param {HTMLElement} container
 * @param {Transport} transport
 * @param {string} room
 * @param {RoomOptions} options
 */
export function showRoom(container, transport, room, options) {
  const { signal } = options;
  container.replaceChildren(loading());
  const model = new RoomModel(transport, room, signal, {
    onMoveRefused: (error) => toast(explain(error)),
    onCannotEnter(error) {
      if (signal.aborted) return;
      const missing = isRefusal(error, "no_such_room");
      setTab(t(missing ? "room.missing" : "page.failed"));
      container.replaceChildren(
        missing
          ? notice("h1", t("room.missing"), t("room.missingText"), homeLink())
          : failure("h1", error, showPage),
      );
    },
  });

  let shown = false;
  model.snapshot.watch((first) => {
    if (!first || shown) return;
    shown = true;
    container.replaceChildren(new RoomView(model, first, options).element);
  }, signal);
}
