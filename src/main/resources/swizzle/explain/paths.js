// The picture (see Picture.java), and the paths through its graph of values.
const picture = JSON.parse(document.getElementById("picture").textContent);
const { values, rows, steps } = picture;
const LANES = 32;
const NONE = -1;

const operands = (value) => values[value].from ?? [];
const laneOf = (thread) => thread % LANES;
const warpOf = (thread) => Math.floor(thread / LANES);

const cellsOf = (someRows) => someRows.flatMap((row) => rows[row].cells).filter((value) => value !== NONE);

/** For each load, store and shuffle: its step, and its transfer's position among them all. */
const stepOf = new Map();
const turnOf = new Map();
const inVectors = new Set();
steps
  .flatMap((step, at) => step.transfers.map((transfer) => [transfer, at]))
  .forEach(([transfer, at], turn) => {
    for (const value of cellsOf(transfer.moved).filter((each) => values[each].move)) {
      stepOf.set(value, at);
      turnOf.set(value, turn);
      if (transfer.moved.length > 1) inVectors.add(value);
    }
  });

/** The values that a transfer takes out of registers. */
const taken = (transfer) => (transfer.kind === "STORE" ? cellsOf(transfer.moved).flatMap(operands) : cellsOf(transfer.sent));

/** Searches back from a value, not past those that stop it. Maps each one met to its user. */
function searchBack(root, stops = () => false) {
  const users = new Map([[root, NONE]]);
  for (const value of users.keys()) {
    if (value !== root && stops(value)) continue;
    for (const operand of operands(value)) {
      if (!users.has(operand)) users.set(operand, value);
    }
  }
  return users;
}

/** For each input that reaches the root, the moves of its shortest way there. */
function journeys(users) {
  const all = [];
  for (const start of users.keys()) {
    if (values[start].from?.length !== 0) continue;
    const moves = [];
    for (let value = start; value !== NONE; value = users.get(value)) {
      if (values[value].move) moves.push(value);
    }
    all.push({ name: values[start].label.text, moves });
  }
  return all.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** The lane that loaded a value which has only been moved since, or NONE. */
function homeLane(value) {
  let lane = NONE;
  for (; operands(value).length === 1; value = operands(value)[0]) {
    if (values[value].move) lane = laneOf(values[value].move.thread);
  }
  return operands(value).every((part) => operands(part).length === 0) ? lane : NONE;
}
