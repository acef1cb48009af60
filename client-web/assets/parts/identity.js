// Carrying a player from one browser to another. The token travels in a link's fragment,
// which browsers send to no server.

/** @import { Player, Welcome } from "protocol" */
import { adoptToken, connect, connectionStatus, request } from "../core/connection.js";
import { Socket } from "../core/socket.js";
import { copyToCookie } from "../core/token-recovery.js";
import { earlierTokens, idIn, keepTokens, myToken } from "../core/tokens.js";
import { tokenIn } from "../core/user-input.js";
import { explain } from "../i18n/describe.js";
import { t, translateName } from "../i18n/i18n.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { linkBox } from "../ui/share.js";
import { textForm } from "../ui/text-form.js";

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

/** @param {string} title */
export function showLinkToKeep(title) {
  showIdentityLink("me", title, t("identity.saveHow"));
}

export function pastedLinkForm() {
  return textForm({
    label: t("identity.paste"),
    action: t("identity.use"),
    onSubmit: (pasted) => offerIdentity(pasted).catch(explain),
  }).element;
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
  if (owner.id !== idIn(myToken()) && !(await confirmed(question))) return;
  if (token !== myToken()) adoptToken(token);
  toast(t("identity.adopted", { name }));
}

/** Gives the player a new token, which signs their other browsers out. */
export async function replaceToken() {
  const old = myToken();
  const random = crypto.getRandomValues(new Uint8Array(32));
  const fresh = idIn(old) + Array.from(random, (byte) => (byte % 32).toString(32)).join("");
  // Kept before it is sent. If the reply is lost, `takeUpSpareToken` finds it.
  keepTokens(old, [...earlierTokens(), fresh]);
  await copyToCookie();
  await request({ type: "replace_token", token: fresh });
  // The old one is kept in case the server goes back to a backup.
  keepTokens(fresh, [...earlierTokens(), old]);
  await connect();
}

/**
 * Signs in again if this browser holds another token of its player's that still works.
 * @returns Whether it does.
 */
export async function takeUpSpareToken() {
  const spare = earlierTokens().filter((token) => idIn(token) === idIn(myToken()));
  for (const token of spare.reverse()) {
    if (!(await ownerOf(token).catch(() => null))) continue;
    adoptToken(token);
    return true;
  }
  return false;
}

/** For a browser that has been signed out. Its token is kept among the earlier ones. */
export async function becomeNewGuest() {
  keepTokens((await greet(null)).token, [...earlierTokens(), myToken()]);
  await connect();
}

/**
 * @param {string} token
 * @returns {Promise<Player | null>}
 */
async function ownerOf(token) {
  const welcome = await greet(token);
  return welcome.token === token ? welcome.player : null;
}

/**
 * Says hello on a socket of its own: an unknown token would replace this browser's player.
 * @param {string | null} token
 */
async function greet(token) {
  // No socket is opened during an outage, which would make Firefox delay the page's own.
  if (connectionStatus.value !== "barred") await request({ type: "ping" });
  const socket = new Socket();
  try {
    return /** @type {Welcome} */ (await socket.request({ type: "hello", protocol: 1, token }));
  } finally {
    socket.close();
  }
}
