// Which message goes with a step.

function headingOf(run, step) {
  if (run.own && run.k && step === run.steps[0]) return nameOf(run);
  if (step.phase === "start") return say("start");
  return say(step.isSettled ? "settled" : step.isLast ? "stopped" : "round", { number: step.round });
}

function captionOf(run, step) {
  if (!run.k) return say("empty");
  if (step.phase === "start") return say("noGroupsYet", { start: nameOf(run), count: run.k });
  if (step.isLast) return endingOf(run);
  if (step.phase === "update") return say(step.rescued ? "rescues" : "moves");
  if (step.round === 1) return say("joins");
  if (!step.switched) return say("noneSwitches");
  return say(run.isEstimate ? "switchesInSample" : "switches", { count: step.switched });
}

function endingOf(run) {
  const { k } = run;
  if (!run.end.isSettled) return say("endsEarly");
  if (isBest(run)) return say(run.setRecord ? "endsNewBest" : "endsBest", { k });
  if (isNearBest(run)) return say("endsNear", { k, share: percent(lab.reaches - 1) });
  if (!bestFor(run)) return say("endsAboveZero", { k });
  return say(isTrapped(run) ? "endsTrapped" : "endsAbove", { k, share: excessText(run) });
}
