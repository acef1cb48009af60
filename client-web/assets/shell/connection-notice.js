import { connectionStatus } from "../core/connection.js";
import { t } from "../i18n/i18n.js";
import { h, patch } from "../ui/dom.js";

/** Says so while the server cannot be reached. */
export function createConnectionNotice() {
  const element = h("div", { class: "connection", role: "status" });
  const render = () => {
    const text = t(navigator.onLine ? "connection.lost" : "connection.offline");
    patch(
      element,
      connectionStatus.value === "lost" && h("p", {}, h("span", { class: "pulse" }), text),
    );
  };
  connectionStatus.watch(render);
  addEventListener("online", render);
  addEventListener("offline", render);
  return { element, render };
}
