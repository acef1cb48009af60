// What a language's file must hold. Only types: browsers never load this file.

/** @import { Adjective, Animal } from "protocol" */

/**
 * @typedef {keyof typeof import("./en.js").messages} Key
 * @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Message
 * @typedef {Record<Key, Message>} Messages
 * @typedef {object} Names How to say a generated name, which the server gives in English.
 * @property {Record<Adjective, string>} adjectives
 * @property {Record<Animal, string>} animals
 * @property {(adjective: string, animal: string) => string} join
 * @typedef {{ messages: Messages, names?: Names }} Language
 */

export {};
