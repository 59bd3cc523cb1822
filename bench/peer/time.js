// Reads {task, attacks, passes} as JSON on standard input, and prints its answer as JSON.
const { calculate, Field, Generations, Move, Pokemon } = require("@smogon/calc");

const generation = Generations.get(9);
const { task, attacks, passes } = JSON.parse(require("fs").readFileSync(0, "utf8"));

const prepare = (attack) => [
  generation,
  new Pokemon(generation, attack.attacker.species, attack.attacker),
  new Pokemon(generation, attack.defender.species, attack.defender),
  new Move(generation, attack.move),
  new Field(attack.field),
];

// The defender's HP over the mean damage of a use: how long the fight is, whatever the game.
function length(attack) {
  const result = calculate(...prepare(attack));
  const [low, high] = result.range();
  return high ? Math.ceil((2 * result.defender.maxHP()) / (low + high)) : null;
}

// Microseconds an attack, in each pass: the first ones also warm up the compiler.
// Building the Pokémon, the move and the field is left out.
function time(attacks) {
  const prepared = attacks.map(prepare);
  const pass = () => {
    const start = process.hrtime.bigint();
    for (const inputs of prepared) calculate(...inputs).kochance(false);
    return Number(process.hrtime.bigint() - start) / 1000 / attacks.length;
  };
  return Array.from({ length: passes }, pass);
}

console.log = () => {}; // the peer logs each attack that does no damage, which is no part of its work
process.stdout.write(JSON.stringify(task === "time" ? time(attacks) : attacks.map(length)));
