import { reloadOnceServerAnswers } from "../core/health.js";
import { settings } from "../core/settings.js";
import { LANGUAGES, loadLanguage, t } from "../i18n/i18n.js";
import { toast } from "../ui/feedback.js";

/** Calls off the reload that would bring a language which failed to load. */
let wish = new AbortController();

/**
 * Loads the reader's language or, until that can be had, any other.
 * @returns Whether there is a language at all.
 */
export async function loadFirstLanguage() {
  if (await loadChosen()) return true;
  for (const code of Object.keys(LANGUAGES)) if (await loads(code)) return true;
  return false;
}

/** @param {() => void} onChange Called once the new language has loaded. */
export function followLanguage(onChange) {
  let current = settings.value.language;
  settings.watch(async ({ language }) => {
    if (language === current) return;
    current = language;
    if (await loadChosen()) onChange();
    else toast(t("error.offline"));
  });
}

async function loadChosen() {
  wish.abort();
  wish = new AbortController();
  const { signal } = wish;
  const loaded = await loads(settings.value.language);
  if (!loaded) reloadOnceServerAnswers(signal);
  return loaded;
}

/** @param {string} code */
function loads(code) {
  return loadLanguage(code).then(
    () => true,
    () => false,
  );
}
