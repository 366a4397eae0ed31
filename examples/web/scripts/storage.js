// Local storage that may be full or switched off, and may hold anything.

import { byId, messageOf, notify } from "./dom.js";

const UNSAVED_KEY = "huarong.unsaved";

/** What could not be stored. The tab keeps it through reloads, if it can. @type {Map<string, string>} */
const unsaved = new Map(JSON.parse(readInTab(UNSAVED_KEY) ?? "[]"));
byId("unsaved").hidden = unsaved.size === 0;

/** @type {(key: string) => boolean} */
export const isUnsaved = (key) => unsaved.has(key);

/** @type {(key: string) => string | undefined} */
export function read(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it was stored. @type {(key: string, value: string) => boolean} */
export function tryWrite(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    return false;
  }
  if (unsaved.delete(key)) keepUnsaved();
  return true;
}

/** @type {(key: string, value: string) => void} */
export function write(key, value) {
  if (tryWrite(key, value)) {
    // There may be room again.
    for (const [other, text] of unsaved) tryWrite(other, text);
    return;
  }
  if (unsaved.size === 0) notify("This browser will not store your progress: its storage is full or switched off.");
  unsaved.set(key, value);
  keepUnsaved();
}

/** @returns {void} */
function keepUnsaved() {
  writeInTab(UNSAVED_KEY, JSON.stringify([...unsaved]));
  byId("unsaved").hidden = unsaved.size === 0;
}

/**
 * The last of the `items`, and as many before it as keep their JSON within so many `chars`.
 * @template T
 * @param {T[]} items
 * @param {number} chars
 * @returns {T[]}
 */
export function latestThatFit(items, chars) {
  let [first, used] = [items.length - 1, JSON.stringify(items.at(-1)).length];
  for (; first > 0; first--) {
    used += JSON.stringify(items[first - 1]).length;
    if (used > chars) break;
  }
  return items.slice(first);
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
