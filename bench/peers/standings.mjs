// @ts-check
// Run by standings.sh. Each side ranks an event that it has already loaded, over and
// over for two seconds, and reports the median.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import Manager from "tournament-organizer";

/** @typedef {{ player: number, won: number, lost: number }} Seat */
/** @typedef {{ seats: Seat[], drawn: number }} Match */
/** @typedef {{ milliseconds: number, points: number[] }} Timing */

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/**
 * Plays a Swiss event between equals, with one match in twenty drawn.
 * @param {number} players
 * @param {number} rounds
 * @returns {Match[][]}
 */
function play(players, rounds) {
  const field = Array.from({ length: players }, (_, player) => ({ player, wins: 0, lot: 0 }));
  return Array.from({ length: rounds }, () => {
    for (const entrant of field) entrant.lot = random();
    field.sort((a, b) => b.wins - a.wins || a.lot - b.lot);
    return Array.from({ length: players / 2 }, (_, table) => {
      const [first, second] = field.slice(2 * table, 2 * table + 2);
      const drawn = Number(random() < 0.05);
      const [won, lost] = drawn ? [1, 1] : [2, Number(random() < 0.5)];
      first.wins += 1 - drawn;
      const seats = [
        { player: first.player, won, lost },
        { player: second.player, won: lost, lost: won },
      ];
      return { seats, drawn };
    });
  });
}

/**
 * @param {string} timer the program built from standings/main.go
 * @param {number} players
 * @param {Match[][]} rounds
 * @returns {Timing}
 */
function timePodium(timer, players, rounds) {
  const floor = { num: 1, den: 3 };
  const event = {
    players,
    phases: [{ tableSize: 2, bestOf: 3, win: 3, draw: 1, bye: 3, floor, tiebreakers: ["omw", "gw", "ogw"] }],
    rounds: rounds.map((matches) => ({
      tables: matches.map(({ seats, drawn }) => ({
        gameDraws: drawn,
        seats: seats.map(({ player, won, lost }) => ({
          player,
          gameWins: won,
          outcome: drawn ? "draw" : won > lost ? "win" : "loss",
        })),
      })),
    })),
  };
  return JSON.parse(execFileSync(timer, { input: JSON.stringify(event), encoding: "utf8" }));
}

/**
 * @param {number} players
 * @param {Match[][]} rounds
 */
function loadPeer(players, rounds) {
  /** @type {import("tournament-organizer/interfaces").PlayerValues[]} */
  const entrants = Array.from({ length: players }, (_, player) => (
    { id: `${player}`, name: `${player}`, active: true, value: 0, matches: [], meta: {} }
  ));
  const matches = rounds.flatMap((tables, round) => tables.map(({ seats, drawn }, table) => {
    const id = `${round}-${table}`;
    const [player1, player2] = seats.map(({ player, won, lost }, seat) => {
      const games = { win: won, loss: lost, draw: drawn };
      const opponent = `${seats[1 - seat].player}`;
      entrants[player].matches.push({ id, opponent, pairUpDown: false, seating: null, bye: false, ...games });
      return { id: `${player}`, ...games };
    });
    return {
      id, round: round + 1, match: table + 1, active: false, bye: false, loss: false,
      player1, player2, path: { win: null, loss: null }, meta: {},
    };
  }));
  return new Manager().loadTournament({
    id: "event", name: "event", status: "stage-one", round: rounds.length, sorting: "none", seating: false,
    scoring: {
      bestOf: 3, win: 3, draw: 1, loss: 0, bye: 3,
      tiebreaks: ["opponent match win percentage", "game win percentage", "opponent game win percentage"],
    },
    stageOne: { format: "swiss", consolation: false, rounds: rounds.length, initialRound: 1, maxPlayers: 0 },
    stageTwo: { format: null, consolation: false, advance: { value: 0, method: "all" } },
    players: entrants, matches, meta: {},
  });
}

/**
 * @param {number} players
 * @param {Match[][]} rounds
 * @returns {Timing}
 */
function timePeer(players, rounds) {
  const tournament = loadPeer(players, rounds);
  const times = [];
  const points = [];
  for (const began = performance.now(); performance.now() - began < 2000; ) {
    const start = performance.now();
    const standings = tournament.getStandings();
    times.push(performance.now() - start);
    for (const row of standings) points[Number(row.player.getId())] = row.matchPoints;
  }
  times.sort((a, b) => a - b);
  // The lower median, because the first of very few runs also pays for compilation.
  return { milliseconds: times[(times.length - 1) >> 1], points };
}

const [timer, ...sizes] = process.argv.slice(2);
console.log("| Players × rounds | tournament-organizer | Podium | Times as fast |\n|---|---|---|---|");
for (const size of sizes.length ? sizes : ["64x6", "256x8", "1024x10", "4096x10"]) {
  const [players, count] = size.split("x").map(Number);
  if (!(players > 0 && players % 2 === 0 && count > 0)) {
    console.error(`${size}: give an even number of players and the rounds, such as 1024x10`);
    process.exit(2);
  }
  const rounds = play(players, count);
  const peer = timePeer(players, rounds);
  const podium = timePodium(timer, players, rounds);
  // The peer floors no percentage, so points are all that the two should share.
  deepStrictEqual(podium.points, peer.points);
  const ratio = Math.round(peer.milliseconds / podium.milliseconds);
  console.log(`| ${players} × ${count} | ${peer.milliseconds.toFixed(2)} ms | ${podium.milliseconds.toFixed(3)} ms | ${ratio} |`);
}
