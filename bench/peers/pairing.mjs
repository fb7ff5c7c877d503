// @ts-check
// Pairs the rounds that pairing/main.go printed with tournament-pairings, and compares the two.
// Run it through pairing.sh.
import { readFileSync } from "node:fs";
import { Swiss } from "tournament-pairings";

/** @typedef {{id: number, score: number, pairedUpDown: boolean, avoid: number[]}} Player */
/** @typedef {{millis: number, squaredGaps: number}} Result */
/** @typedef {Result & {round: number, players: Player[]}} Sample */

/**
 * @param {Sample} sample
 * @returns {Result}
 */
function pairWithPeer({ round, players }) {
  const copy = structuredClone(players);
  const start = performance.now();
  const matches = Swiss(copy, round);
  const millis = performance.now() - start;

  let squaredGaps = 0;
  for (const { player1, player2 } of matches) {
    if (player2 === null) throw new Error(`the peer left player ${player1} unpaired in round ${round}`);
    squaredGaps += (players[Number(player1)].score - players[Number(player2)].score) ** 2;
  }
  return { millis, squaredGaps };
}

/**
 * @param {Result[]} results
 * @param {keyof Result} key
 * @returns {number}
 */
function mean(results, key) {
  return results.reduce((sum, result) => sum + result[key], 0) / results.length;
}

/** @type {Sample[]} */
const samples = JSON.parse(readFileSync(process.argv[2], "utf8"));

// Let the JIT compiler see the peer's code before it is timed.
samples.filter((sample) => sample.players.length <= 64).forEach(pairWithPeer);

console.log("| Players | Rounds timed | Peer, ms | Podium, ms | Times as fast | Squared gaps a round: peer / Podium |");
console.log("|---|---|---|---|---|---|");
for (const size of new Set(samples.map((sample) => sample.players.length))) {
  const ours = samples.filter((sample) => sample.players.length === size);
  const theirs = ours.map(pairWithPeer);
  const cells = [
    size,
    ours.length,
    mean(theirs, "millis").toFixed(2),
    mean(ours, "millis").toFixed(3),
    (mean(theirs, "millis") / mean(ours, "millis")).toFixed(0),
    `${mean(theirs, "squaredGaps").toFixed(1)} / ${mean(ours, "squaredGaps").toFixed(1)}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
