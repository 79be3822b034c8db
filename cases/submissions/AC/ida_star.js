// Iterative-deepening A*, after a parity check.
const tiles = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map((cell) => Number(cell) || 0);
const cost = (tile, cell) => Math.abs((cell % 3) - ((tile - 1) % 3)) + Math.abs(((cell / 3) | 0) - (((tile - 1) / 3) | 0));

function search(blank, from, rest, budget) {
  if (rest === 0) return "";
  if (rest > budget) return null;
  const targets = [blank - 3, blank + 3, blank % 3 > 0 ? blank - 1 : -1, blank % 3 < 2 ? blank + 1 : -1];
  for (let move = 0; move < 4; move++) {
    const to = targets[move];
    if (to < 0 || to > 8 || to === from) continue;
    const tile = (tiles[blank] = tiles[to]);
    const path = search(to, blank, rest + cost(tile, blank) - cost(tile, to), budget - 1);
    tiles[to] = tile;
    if (path !== null) return "udlr"[move] + path;
  }
  return null;
}

const blank = tiles.indexOf(0);
const rest = tiles.reduce((sum, tile, cell) => sum + (tile && cost(tile, cell)), 0);
const inversions = tiles.flatMap((tile, i) => tiles.slice(i).filter((later) => later && later < tile)).length;
let answer = inversions % 2 ? "unsolvable" : null;
for (let budget = rest; answer === null; budget++) answer = search(blank, -1, rest, budget);
console.log(answer);
