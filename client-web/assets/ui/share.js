// Handing a link to someone: by copying, the share sheet or a QR code.

/** @import { QrCode } from "protocol" */
import { post } from "../core/http.js";
import { isTemporary } from "../core/refusal.js";
import { publicLink } from "../core/server-info.js";
import { t } from "../i18n/i18n.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h, patch, svg } from "./dom.js";
import { announce } from "./feedback.js";

const COPIED_MS = 2500;
const QUIET_ZONE = 4;

/**
 * A link with the ways to pass it on. It keeps its own state, so build it once.
 * @param {string} path
 * @param {string} label
 * @param {{ qr: "shown" | "button" }} options
 */
export function linkBox(path, label, { qr }) {
  const input = h("input", {
    type: "text",
    readonly: true,
    "aria-label": label,
  });
  input.onfocus = () => input.select();
  const buttons = h("div", { class: "row" });
  const warning = Object.assign(localOnlyWarning(), { hidden: true });
  const byHand = h("p", { class: "warning", role: "alert", hidden: true }, t("share.copyByHand"));
  const link = publicLink(path);
  link.then(({ url, localOnly }) => {
    input.value = url;
    warning.hidden = !localOnly;
    showButtons(false);
  });

  async function onCopy() {
    const copied = await copy(input);
    byHand.hidden = copied;
    if (!copied) return;
    announce(t("share.copied"));
    showButtons(true);
    setTimeout(() => showButtons(false), COPIED_MS);
  }

  /** @param {boolean} copied */
  function showButtons(copied) {
    // Closing the share sheet rejects, and is no fault.
    const onShare = () => navigator.share({ url: input.value }).catch(() => {});
    const onQr = () => openDialog(t("share.scan"), qrCode(input.value));
    patch(
      buttons,
      button(t(copied ? "share.copied" : "share.copy"), onCopy, { kind: "primary", icon: "copy" }),
      "share" in navigator && button(t("share.sheet"), onShare, { icon: "share" }),
      qr === "button" && button(t("share.qr"), onQr, { icon: "qr" }),
    );
  }

  const box = h("div", { class: "link-box" }, input, buttons, byHand, warning);
  if (qr === "shown") link.then(({ url }) => box.prepend(qrCode(url)));
  return box;
}

export function localOnlyWarning() {
  return h(
    "p",
    { class: "warning" },
    t("share.localOnly"),
    " ",
    h("code", {}, "--listen 0.0.0.0:8080"),
  );
}

/**
 * @param {string} url
 * @returns {SVGSVGElement}
 */
export function qrCode(url) {
  const picture = svg("svg", {
    class: "qr",
    role: "img",
    "aria-label": t("share.qr"),
    "shape-rendering": "crispEdges",
  });
  post("qr", url).then(
    (/** @type {QrCode} */ { size, path }) => {
      const side = size + 2 * QUIET_ZONE;
      picture.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
      picture.append(svg("path", { d: path }));
    },
    (error) => {
      const failed = h("p", { class: "warning" }, t("share.noQr"), " ");
      const retry = () => failed.replaceWith(qrCode(url));
      if (isTemporary(error)) failed.append(button(t("page.retry"), retry, { "data-retry": true }));
      picture.replaceWith(failed);
    },
  );
  return picture;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @returns Whether its text is now on the clipboard.
 */
export async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain-HTTP origins have no clipboard API.
    input.focus();
    input.select();
    return document.execCommand("copy");
  }
}
