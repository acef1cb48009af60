// What a language's files must hold. Only types: browsers never load this file.

/** @import { Adjective, Animal } from "protocol" */

/**
 * @typedef {keyof typeof import("./en.js").messages} HomeKey
 * @typedef {keyof typeof import("./en-pages.js").messages} PageKey
 * @typedef {HomeKey | PageKey} Key
 * @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Message
 * @typedef {Record<HomeKey, Message>} Messages
 * @typedef {Record<PageKey, Message>} PageMessages
 * @typedef {object} Names How to say a generated name, which the server gives in English.
 * @property {Record<Adjective, string>} adjectives
 * @property {Record<Animal, string>} animals
 * @property {(adjective: string, animal: string) => string} join
 * @typedef {{ messages: Messages, names?: Names }} Language
 * @typedef {object} LanguageFiles
 * @property {string} name In the language itself.
 * @property {string} tag For `Intl` and the `lang` attribute.
 * @property {() => Promise<Language>} load What the home page and the shell say.
 * @property {() => Promise<{ messages: PageMessages }>} loadPages What the other pages say.
 */

export {};
