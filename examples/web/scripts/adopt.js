// Matches the levels of a link with those in the editor, so that none comes in twice.

import { currentDraft, storeDraft, withNewId, withoutSample } from "./draft.js";
import { whyUnfinished, writeLevels } from "./pack.js";

/**
 * @import { DraftLevel } from "./draft.js"
 * @import { TitledLevel } from "./level.js"
 */

const VERSIONS_KEPT = 20;

/** The level as a link holds it, with its title tidied. @type {(level: TitledLevel) => string | undefined} */
const versionOf = (level) => (whyUnfinished(level) ? undefined : writeLevels([level]));

/** @type {(level: DraftLevel) => DraftLevel} */
function notedAsLinked(level) {
  const [version, linked] = [versionOf(level), level.linked ?? []];
  return version === undefined || linked.includes(version) ? level : { ...level, linked: [...linked, version].slice(-VERSIONS_KEPT) };
}

/** Lets a link to the pack as it is now lead back to the same levels, however they are edited. @returns {void} */
export function notePackAsLinked() {
  storeDraft({ levels: currentDraft().levels.map(notedAsLinked) }, true);
}

/** Adds the levels of `pack` that the editor lacks, and shows level `number` of it. @type {(pack: TitledLevel[], number: number) => void} */
export function adoptLevels(pack, number) {
  const own = currentDraft().levels;
  const unmatched = own.map((level) => ({ level, version: versionOf(level) }));
  const adopted = pack.map((level) => {
    const wanted = writeLevels([level]);
    let place = unmatched.findIndex(({ version }) => version === wanted);
    if (place < 0) place = unmatched.findIndex(({ level }) => level.linked?.includes(wanted));
    return place < 0 ? withNewId(level) : unmatched.splice(place, 1)[0].level;
  });
  const added = adopted.filter((level) => !own.includes(level));
  const levels = [...(added.length === adopted.length ? withoutSample(own) : own), ...added];
  const index = levels.indexOf(adopted[number - 1] ?? adopted[0]);
  storeDraft({ levels: levels.map((level) => (adopted.includes(level) ? notedAsLinked(level) : level)), index }, added.length === 0);
}
