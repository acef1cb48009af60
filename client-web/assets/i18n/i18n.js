// The reader's language, and its text by key.

/** @import { Adjective, Animal } from "protocol" */
/** @import { Key, Language, LanguageFiles, Message } from "./language.js" */

/** @type {Record<string, LanguageFiles>} */
export const LANGUAGES = {
  en: {
    name: "English",
    tag: "en",
    load: () => import("./en.js"),
    loadPages: () => import("./en-pages.js"),
  },
  zh: {
    name: "中文",
    tag: "zh-Hans",
    load: () => import("./zh.js"),
    loadPages: () => import("./zh-pages.js"),
  },
};

/** @type {Language} */
let language;
let code = "en";
/** All the text that has loaded, by language. @type {Record<string, Partial<Record<Key, Message>>>} */
const texts = {};
let pagesWanted = false;

/** The key in {@link LANGUAGES} of the language in use. */
export const languageCode = () => code;
/** The language in use, for `Intl`. */
export const locale = () => LANGUAGES[code].tag;

/** @param {string} choice A key of {@link LANGUAGES}; anything else follows the browser. */
export async function loadLanguage(choice) {
  const wanted = [choice, ...navigator.languages.map((tag) => tag.split("-")[0])];
  const best = wanted.find((each) => Object.hasOwn(LANGUAGES, each)) ?? "en";
  [language] = await Promise.all([LANGUAGES[best].load(), pagesWanted && addPageText(best)]);
  texts[best] = { ...texts[best], ...language.messages };
  code = best;
  document.documentElement.lang = locale();
}

/** Loads the text that the home page does without, in this language and any chosen later. */
export async function loadPageText() {
  pagesWanted = true;
  if (language) await addPageText(code);
}

/** @param {string} which A key of {@link LANGUAGES}. */
async function addPageText(which) {
  const { messages } = await LANGUAGES[which].loadPages();
  texts[which] = { ...texts[which], ...messages };
}

/**
 * The text for `key`, with each `{placeholder}` filled. `count` also picks the plural form.
 * A word that only a newer server knows falls back on its section's `unknown`.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const fallback = /** @type {Key} */ (key.replace(/[^.]*$/, "unknown"));
  const message = texts[code][key] ?? texts[code][fallback] ?? key;
  const text = typeof message === "string" ? message : plural(message, Number(values.count));
  // Chinese sets X and O off with spaces, but not 黑 and 白.
  const spaced = /^\p{sc=Han}/u.test(`${values.mark}`)
    ? text.replace(/ ?(\{mark\}) ?/g, "$1")
    : text;
  return spaced.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * A generated name in the reader's language; any other name as it is.
 * @param {string} name
 */
export function translateName(name) {
  const { names } = language;
  const [adjective, animal, ...rest] = /** @type {[Adjective, Animal]} */ (name.split(" "));
  if (!names || rest.length > 0) return name;
  const generated =
    Object.hasOwn(names.adjectives, adjective) && Object.hasOwn(names.animals, animal);
  return generated ? names.join(names.adjectives[adjective], names.animals[animal]) : name;
}

/**
 * @param {Exclude<Message, string>} forms
 * @param {number} count
 */
function plural(forms, count) {
  return forms[new Intl.PluralRules(locale()).select(count)] ?? forms.other ?? "";
}
