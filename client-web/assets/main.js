// Starts the client: the connection, the shell around every page, and the first page.

import { startConnection } from "./core/connection.js";
import { startQueue } from "./core/queue.js";
import { settings } from "./core/settings.js";
import { explain } from "./i18n/describe.js";
import { loadLanguage, t } from "./i18n/i18n.js";
import { main, navigate, prefetch, setRoutes, showPage, startRouter } from "./router/router.js";
import { ROUTES } from "./routes.js";
import { createConnectionNotice } from "./shell/connection-notice.js";
import { createHeader } from "./shell/header.js";
import { createSeekBar } from "./shell/seek-bar.js";
import { followTheme } from "./shell/theme.js";
import { feedbackRegions, toast } from "./ui/feedback.js";
import { playSound, unlockSoundOnGestures } from "./ui/sound.js";

followTheme();
startConnection();
unlockSoundOnGestures();
setRoutes(ROUTES);
prefetch();
await loadLanguage(settings.value.language);

const shell = [createHeader(), createSeekBar(), createConnectionNotice()];
const [header, ...notices] = shell.map((part) => part.element);
document.body.append(header, main, ...notices, ...feedbackRegions);

startQueue({
  onMatched(room) {
    playSound("match");
    navigate(`r/${room}`);
  },
  onFailed: (error) => toast(explain(error)),
});
followLanguage();
await startRouter();
receiveIdentity();
addEventListener("hashchange", receiveIdentity);
prepareForOffline();

function followLanguage() {
  let current = settings.value.language;
  settings.watch(async ({ language }) => {
    if (language === current) return;
    current = language;
    await loadLanguage(language).catch(() => toast(t("error.offline")));
    for (const part of shell) part.render();
    showPage();
  });
}

/** Takes a token out of the address, and so out of the history, and offers its player. */
async function receiveIdentity() {
  const fragment = location.hash;
  if (!fragment.startsWith("#token=")) return;
  history.replaceState(null, "", location.pathname + location.search);
  const { offerIdentity } = await import("./parts/identity.js");
  const problem = await offerIdentity(fragment);
  if (problem) toast(problem);
}

/** Plain-HTTP origins and private windows have no service worker, and lose only this. */
async function prepareForOffline() {
  if (!(await navigator.serviceWorker?.register("sw.js").catch(() => null))) return;
  const { active } = await navigator.serviceWorker.ready;
  // A first visit loads before the worker runs, so it must be told what to keep.
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  active?.postMessage([document.baseURI, ...loaded]);
}
