// The two challenges. Any run of the student's can solve one; only a chosen one says what went wrong.

class Challenges {
  chosen = null;

  trapTask(k) {
    this.chosen = "trap";
    const task = say("trapTask", { count: k, share: percent(lab.trapped - 1) });
    return knownTrap(k) ? task : `${task} ${say("trapUnknown")}`;
  }

  freeTask() {
    this.chosen = "free";
    return say("freeTask");
  }

  /** Ticks what a run at its end has solved, and gives a sentence on that or "". */
  judge(run) {
    if (!run.own || !run.end.isSettled) return "";
    const { origin, placed } = run.own;
    const isAllOwn = run.numbers.every((number) => placed.includes(number));
    const leftTrap = origin.run.steps[origin.index].isSettled && isTrapped(origin.run);
    const isOneMove = run.k === origin.run.k && changedNumbers(run).length === 1;
    if (isAllOwn && isTrapped(run)) return this.solve("trap");
    if (leftTrap && isOneMove && isFreed(run, origin.run)) return this.solve("free");
    if (this.chosen === "free" && leftTrap) return say(isOneMove ? "freeMissed" : "freeNotOne");
    if (this.chosen !== "trap") return "";
    return isAllOwn ? say("trapMissed", { share: percent(lab.trapped - 1) }) : say("trapNotOwn");
  }

  solve(challenge) {
    if (this.chosen === challenge) this.chosen = null;
    byId(challenge).classList.add("solved");
    return say(`${challenge}Solved`);
  }
}

/** Slipping just under the mark for a trap is not enough: half the way to the best must be made. */
const isFreed = (run, trapped) => isBest(run) || (!isTrapped(run) && excess(run) <= excess(trapped) / 2);
