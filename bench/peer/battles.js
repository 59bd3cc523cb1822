// Plays so many random 6v6 battles with random legal choices, and prints [turns, CPU seconds] for each pass, as JSON.
const { Battle, PRNG } = require("@pkmn/sim");
const { TeamGenerators } = require("@pkmn/randoms");

const FORMAT = "gen9randombattle";
const [count, passes] = process.argv.slice(2).map(Number);

const generator = TeamGenerators.getTeamGenerator(FORMAT, [1, 2, 3, 4]);
const pairs = JSON.stringify(Array.from({ length: count }, () => [generator.getTeam(), generator.getTeam()]));

function legalChoices({ active, forceSwitch, side }) {
  const reviving = side.pokemon[0].reviving;
  const switches = side.pokemon.flatMap((each, place) =>
    !each.active && each.condition.endsWith(" fnt") === Boolean(reviving) ? [`switch ${place + 1}`] : [],
  );
  if (forceSwitch) return switches;
  const moves = active[0].moves.flatMap((move, place) => (move.disabled ? [] : [`move ${place + 1}`]));
  return active[0].trapped ? moves : [...moves, ...switches];
}

// Making the teams is left out.
function pass() {
  const random = new PRNG([5, 6, 7, 8]);
  const teams = JSON.parse(pairs);
  const start = process.cpuUsage();
  let turns = 0;
  teams.forEach(([first, second], seed) => {
    const battle = new Battle({ formatid: FORMAT, seed: [0, 0, 0, seed], p1: { team: first }, p2: { team: second } });
    while (!battle.ended) {
      const side = battle.sides.find((each) => each.requestState && !each.isChoiceDone());
      // A choice can be refused for a reason that the request hides, such as a trap. The next request shows it.
      battle.choose(side.id, random.sample(legalChoices(side.activeRequest)));
    }
    turns += battle.turn;
  });
  const { user, system } = process.cpuUsage(start);
  return [turns, (user + system) / 1e6];
}

process.stdout.write(JSON.stringify(Array.from({ length: passes }, pass)));
