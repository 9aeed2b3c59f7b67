// The starts that the core prepared for each k, and what a start is called.

const preparedRuns = new Map();
const lastOffered = new Map();

function preparedRun(place) {
  if (!preparedRuns.has(place)) {
    const prepared = lab.starts[place];
    const centroids = prepared.rows?.map((row) => points[row]) ?? unpacked(prepared.centroids);
    preparedRuns.set(place, new Run(centroids, prepared.numbers, { prepared }));
  }
  return preparedRuns.get(place);
}

/** The next start of this kind that `isTried` does not know. Once all are tried, they repeat. */
function nextRun(k, kind, isTried) {
  const places = lab.pools[k][kind];
  const pool = places.map(preparedRun);
  const run = pool.find((each) => !isTried(each)) ?? pool[(pool.indexOf(lastOffered.get(places)) + 1) % pool.length];
  lastOffered.set(places, run);
  return run;
}

/** For the lecturer's k the core searched for a trap. For any other, the prepared starts are tried. */
function knownTrap(k) {
  const pools = lab.pools[k];
  return (pools.unlucky ?? [...pools.random, ...pools["k-means++"]]).map(preparedRun).find(isTrapped);
}

/** A start is called unlucky only once it has been asked for as that, so as not to give it away. */
function unluckyRun(k) {
  const run = knownTrap(k);
  return run && Object.assign(run, { isUnlucky: true });
}

function nameOf({ own, prepared, isUnlucky, isEstimate }) {
  if (own) return say("ownStart", { number: own.serial });
  const { init, seed, restarts } = prepared;
  if (!init) return say(isUnlucky ? "unluckyStart" : "givenStart");
  const key = restarts > 1 ? "restarted" : isEstimate ? "seededOnSample" : "seeded";
  // A seed is typed back into --seed, so its digits are not grouped.
  const start = say(key, { method: say(init), seed: written(seed, { useGrouping: false }), restarts });
  return isUnlucky ? say("unluckySeeded", { start }) : start;
}
