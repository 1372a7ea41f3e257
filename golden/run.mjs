// Prints the hash of the golden run, from the WebAssembly file that is named.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
console.log(BigInt.asUintN(64, instance.exports.golden_hash()).toString(16).padStart(16, "0"));
