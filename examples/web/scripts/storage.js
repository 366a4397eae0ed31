// Local storage that may be full or switched off, and may hold anything.

import { messageOf, notify } from "./dom.js";

/** What could not be stored, and so lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/** @type {(key: string) => string | undefined} */
export function read(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(key: string, value: string) => void} */
export function write(key, value) {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0) notify("This browser will not store your progress, so it ends with the page.");
    unsaved.set(key, value);
  }
}

/** What this tab keeps for itself, through reloads. @type {(key: string) => string | undefined} */
export function readInTab(key) {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(key: string, value: string) => void} */
export function writeInTab(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The tab then follows what all tabs share.
  }
}

/**
 * Decodes the JSON under `key`. If `decode` throws, the user is told once, and a copy is put aside.
 * @template T
 * @param {string} key
 * @param {string} name What the user calls it.
 * @param {(stored: Record<string, unknown>) => T} decode
 * @returns {T | undefined}
 */
export function load(key, name, decode) {
  const text = read(key);
  try {
    return text === undefined ? undefined : decode(JSON.parse(text));
  } catch (error) {
    if (text !== undefined && read(`${key}.damaged`) !== text) {
      write(`${key}.damaged`, text);
      notify(`${name} is damaged, so it starts afresh (${messageOf(error)}). A copy stays in local storage.`);
    }
    return undefined;
  }
}
