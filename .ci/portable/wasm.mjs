// Prints the fingerprints of so many levels, from the WebAssembly module in a file.

import { readFileSync } from "node:fs";

const [file, count] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(file));
const fingerprint = /** @type {(seed: number) => bigint} */ (instance.exports.fingerprint);
for (let seed = 0; seed < Number(count); seed++) console.log(`${seed} ${BigInt.asUintN(64, fingerprint(seed))}`);
