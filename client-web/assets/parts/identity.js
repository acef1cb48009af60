// Carrying a player from one browser to another. The token travels in a link's fragment,
// which browsers send to no server.

/** @import { Player, Welcome } from "protocol" */
import { adoptToken, me, myToken } from "../core/connection.js";
import { Socket } from "../core/socket.js";
import { tokenIn } from "../core/user-input.js";
import { explain } from "../i18n/describe.js";
import { t, translateName } from "../i18n/i18n.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { linkBox } from "../ui/share.js";

/** @param {string} path The page on which the other browser lands. */
export function showIdentityLink(path) {
  openDialog(
    t("identity.carry"),
    h("p", { class: "muted" }, t("identity.secret")),
    linkBox(`${path}#token=${encodeURIComponent(myToken())}`, t("identity.link"), { qr: "shown" }),
  );
}

/**
 * Asks whether to become the player behind a link, and does so.
 * @param {string} pasted A link, perhaps inside a message, or the bare token.
 * @returns {Promise<string | void>} What was wrong, if anything.
 */
export async function offerIdentity(pasted) {
  const token = tokenIn(pasted);
  if (!token) return t("identity.invalid");
  try {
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
  } catch (error) {
    return explain(error);
  }
}

/**
 * Tries a token on a socket of its own: an unknown one would replace this browser's player.
 * @param {string} token
 * @returns {Promise<Player | null>}
 */
async function ownerOf(token) {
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
