import { connectionStatus } from "../core/connection.js";
import { t } from "../i18n/i18n.js";
import { runsHere } from "../router/router.js";
import { h, patch } from "../ui/dom.js";

/** Says so while the server cannot be reached, unless the page has no need of it. */
export function createConnectionNotice() {
  const element = h("div", { class: "connection", role: "status" });
  const render = () => {
    const text = t(navigator.onLine ? "connection.lost" : "connection.offline");
    patch(
      element,
      connectionStatus.value === "lost" &&
        !runsHere.value &&
        h("p", {}, h("span", { class: "pulse" }), text),
    );
  };
  for (const observable of [connectionStatus, runsHere]) observable.watch(render);
  addEventListener("online", render);
  addEventListener("offline", render);
  return { element, render };
}
