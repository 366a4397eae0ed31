// Remembers which levels of the editor are in a link, so that the link leads back to them however they are edited.

import { currentDraft, storeDraft, withNewId, withoutSample } from "./draft.js";
import { whyUnfinished, writeLevels } from "./pack.js";
import { latestThatFit, load, write } from "./storage.js";

/**
 * @import { DraftLevel } from "./draft.js"
 * @import { TitledLevel } from "./level.js"
 * @typedef {{ hash: number, ids: string[] }} KnownLink
 */

/** They are apart from the draft, so that Undo leaves them alone. */
const LINKS_KEY = "huarong.links";
const LINKS_CHARS = 100_000;

/** Latest last. @type {() => KnownLink[]} */
const knownLinks = () => load(LINKS_KEY, "The list of your links", ({ links }) => [.../** @type {KnownLink[]} */ (links)]) ?? [];

/** @type {(pack: TitledLevel[]) => number} */
function hashOf(pack) {
  let hash = 0;
  for (const letter of writeLevels(pack)) hash = (Math.imul(hash, 1_000_003) + letter.charCodeAt(0)) | 0;
  return hash;
}

/** Notes that a link to `pack` holds these `levels` of the editor. @type {(pack: TitledLevel[], levels: DraftLevel[]) => void} */
export function noteLink(pack, levels) {
  const link = { hash: hashOf(pack), ids: levels.map(({ id }) => id) };
  const others = knownLinks().filter(({ hash }) => hash !== link.hash);
  write(LINKS_KEY, JSON.stringify({ links: latestThatFit([...others, link], LINKS_CHARS) }));
}

/** For each level of `pack`, the one of `own` that it came from, or else one just like it, or else a new one. @type {(pack: TitledLevel[], own: DraftLevel[]) => DraftLevel[]} */
function counterparts(pack, own) {
  const hash = hashOf(pack);
  const ids = knownLinks().find((link) => link.hash === hash)?.ids ?? [];
  const spare = own.filter((level) => !ids.includes(level.id) && !whyUnfinished(level));
  const spareTexts = spare.map((level) => writeLevels([level]));
  return pack.map((level, index) => {
    const origin = own.find(({ id }) => id === ids[index]);
    if (origin) return origin;
    const place = spareTexts.indexOf(writeLevels([level]));
    if (place < 0) return withNewId(level);
    spareTexts[place] = "";
    return spare[place];
  });
}

/** Adds the levels of `pack` that the editor lacks or has removed, and shows level `number` of it. @type {(pack: TitledLevel[], number: number) => void} */
export function adoptLevels(pack, number) {
  const draft = currentDraft();
  const adopted = counterparts(pack, [...draft.levels, ...draft.removed.flatMap(({ levels }) => levels)]);
  const present = adopted.filter((level) => draft.levels.includes(level));
  const levels = [...(present.length === 0 ? withoutSample(draft.levels) : draft.levels)];
  let place = present.length === 0 ? levels.length : levels.indexOf(present[0]);
  for (const level of adopted) {
    if (!present.includes(level)) levels.splice(place, 0, level);
    place = levels.indexOf(level) + 1;
  }
  const removed = draft.removed
    .map((removal) => ({ ...removal, levels: removal.levels.filter((level) => !adopted.includes(level)) }))
    .filter((removal) => removal.levels.length > 0);
  storeDraft({ levels, removed, index: levels.indexOf(adopted[number - 1] ?? adopted[0]) }, present.length === adopted.length);
  noteLink(pack, adopted);
}
