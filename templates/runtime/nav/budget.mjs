// Route finding shares the tick with the whole map, so its work is counted and long jobs go on in the next tick.
// One step is about the work of expanding one node in A*. A clock would make runs unrepeatable.

/** No job does more than this between two looks at the budget. */
const LONGEST_STRETCH = 200;

export const budget = { perTick: 0, left: 0, reserved: 0, spentEver: 0, spentLastTick: 0 };

export function refillBudget() {
  budget.left = budget.perTick;
  budget.reserved = 0;
}

export function closeBudget() {
  budget.spentLastTick = budget.perTick - budget.left;
  budget.reserved = budget.perTick;
}

/**
 * Lets the next job spend this many steps at most, so that it cannot starve the jobs after it.
 * @param {number} steps
 */
export function allowSteps(steps) {
  budget.reserved = Math.max(0, budget.left - steps - LONGEST_STRETCH);
}

export function stepsAllowed() {
  return budget.left - budget.reserved - LONGEST_STRETCH;
}

/** @param {number} steps */
export function spendSteps(steps) {
  budget.left -= steps;
  budget.spentEver += steps;
}

/**
 * Runs work that the map's own code asked for and is waiting on.
 * @template T
 * @param {() => T} job
 */
export function outsideBudget(job) {
  const { left, reserved } = budget;
  budget.left = 1e15;
  budget.reserved = 0;
  try {
    return job();
  } finally {
    budget.left = left;
    budget.reserved = reserved;
  }
}

/** @param {number} steps */
export function setBudget(steps) {
  budget.perTick = steps;
}
