// Carrying a player from one browser to another. The token travels in a link's fragment,
// which browsers send to no server.

/** @import { Player, Welcome } from "protocol" */
import { adoptToken, me, request } from "../core/connection.js";
import { Socket } from "../core/socket.js";
import { myToken } from "../core/tokens.js";
import { tokenIn } from "../core/user-input.js";
import { t, translateName } from "../i18n/i18n.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { linkBox } from "../ui/share.js";

/**
 * @param {string} path The page on which the other browser lands.
 * @param {string} [title]
 * @param {string} [text]
 */
export function showIdentityLink(path, title = t("identity.carry"), text = t("identity.secret")) {
  openDialog(
    title,
    h("p", { class: "muted" }, text),
    linkBox(`${path}#token=${encodeURIComponent(myToken())}`, t("identity.link"), { qr: "shown" }),
  );
}

/**
 * Asks whether to become the player behind a link, and does so.
 * @param {string} pasted A link, perhaps inside a message, or the bare token.
 * @returns {Promise<string | void>} What was wrong with it, if anything. Rejects if the server
 *   cannot say.
 */
export async function offerIdentity(pasted) {
  const token = tokenIn(pasted);
  if (!token) return t("identity.invalid");
  const owner = await ownerOf(token);
  if (!owner) return t("identity.invalid");
  const name = translateName(owner.name);
  const question = {
    title: t("identity.adopt", { name }),
    text: t("identity.adoptText"),
    action: t("identity.switch"),
  };
  if (owner.id !== me.value?.id) {
    if (!(await confirmed(question))) return;
    adoptToken(token);
  }
  toast(t("identity.adopted", { name }));
}

/**
 * Tries a token on a socket of its own: an unknown one would replace this browser's player.
 * @param {string} token
 * @returns {Promise<Player | null>}
 */
async function ownerOf(token) {
  // No socket is opened during an outage, which would make Firefox delay the page's own.
  await request({ type: "ping" });
  const socket = new Socket();
  try {
    const welcome = /** @type {Welcome} */ (
      await socket.request({ type: "hello", protocol: 1, token })
    );
    return welcome.token === token ? welcome.player : null;
  } finally {
    socket.close();
  }
}
