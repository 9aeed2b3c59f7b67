// The controls. The state is a run, a step in it, and whether it is playing.
// Any change to the centroids makes a start of the student's own, from where they then are.

const GLIDE = 650;
const SLOWEST_PAUSE = 1200;
const QUICKEST_PAUSE = 220;

let run;
let index = 0;
let timer = null;
let draft = null; // an own start that has not been stepped or left, so that further changes replace it
let selected = null; // a centroid's number
let ownStarts = 0;

const challenges = new Challenges();
const tried = new Tried(replay);
const handles = new Handles({
  add: (pixel) => add(centroidAt(stage.frame, pixel)),
  select,
  drag: (number, pixel) => put(number, centroidAt(stage.frame, pixel), { isHeld: true }),
  drop: (number) => announceChange("placed", number),
  nudge(number, direction, isFine) {
    const centroid = nudged(stage.frame, current().centroids[run.numbers.indexOf(number)], direction, isFine);
    if (centroid) put(number, centroid);
  },
});
const stage = new Stage((badges) => handles.place(badges, stage.frame));

const current = () => run.steps[index];
const currentK = () => run.k || lab.k;
const tell = (...sentences) => setText("caption", sentences.filter(Boolean).join(" "));

function show(motion = {}) {
  drawReadout(run, index);
  stage.show(run, index, motion);
  showControls();
}

function showControls() {
  if (!run.numbers.includes(selected)) selected = null;
  handles.mark(selected);
  const removal = run.k ? say("remove", { number: removable() + 1 }) : say("removeNone");
  setAttributes(byId("remove"), { "aria-label": removal, title: removal });
  const isOff = {
    back: index === 0 && !run.own,
    step: !run.k || Boolean(current().isLast),
    play: !run.k,
    reset: index === 0,
    add: run.k === lab.mostK,
    remove: !run.k,
    unlucky: lab.pools[currentK()].unlucky?.length === 0,
  };
  // Not `disabled`, which would take the focus from a keyboard user at the end of a run.
  for (const [id, off] of Object.entries(isOff)) byId(id).setAttribute("aria-disabled", off);
}

// Stepping

function goTo(wanted, milliseconds = GLIDE) {
  const from = current();
  index = run.reach(wanted);
  if (index) [draft, selected] = [null, null];
  if (current().isLast) {
    countTowardsBest(run);
    tried.finish(run);
  }
  if (current() !== from || !milliseconds) tell(captionOf(run, current()), current().isLast && challenges.judge(run));
  show(reducedMotion.matches || !milliseconds ? {} : { from, milliseconds });
}

function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  setText("play", say(timer === null ? "play" : "pause"));
  // A screen reader could not keep up with the captions of a run that plays.
  byId("caption").setAttribute("aria-live", timer === null ? "polite" : "off");
}

const pause = () => setTimer(null);

/** Rounds speed up, as in the clips. */
function play() {
  if (!run.k) return;
  const wait = Math.max(QUICKEST_PAUSE, SLOWEST_PAUSE * 0.93 ** index);
  const next = current().isLast ? 0 : run.reach(index + 1);
  setTimer(run.steps[next].isLast ? null : setTimeout(play, wait));
  goTo(next, Math.min(GLIDE, 0.8 * wait));
}

/** A step back from an own start undoes the changes that made it. */
function byHand(wanted) {
  pause();
  if (wanted < 0 && run.own) begin(run.own.origin.run, run.own.origin.index);
  else goTo(wanted);
}

// Choosing a start

function begin(chosen, at = 0) {
  pause();
  [run, index, draft, selected] = [chosen, 0, null, null];
  tried.select(run);
  goTo(at, 0);
  revealPicture();
}

/** In one column, the lower buttons are a scroll away from what they change. */
function revealPicture() {
  if (byId("stage").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

function replay(chosen) {
  begin(chosen);
  setTimer(setTimeout(play, GLIDE));
}

function beginNext(kind) {
  const k = currentK();
  const next = nextRun(k, kind, (each) => tried.has(each));
  const isRepeat = tried.has(next);
  begin(next);
  if (isRepeat) tell(captionOf(run, current()), say("allTried", { count: lab.pools[k][kind].length }));
}

function sayNoTrap() {
  pause();
  tell(say("noTrap", { k: currentK() }));
  revealPicture();
}

function beginUnlucky() {
  const unlucky = unluckyRun(currentK());
  if (unlucky) begin(unlucky);
  else sayNoTrap();
}

// Changing the centroids

/** Makes the `centroids`, by number, the student's start, in which one has `changed`. */
function change(centroids, changed, isPlaced) {
  pause();
  const isOwnStart = run.own && index === 0;
  const placed = isOwnStart ? run.own.placed.filter((number) => number !== changed) : [];
  const own = {
    serial: draft?.own.serial ?? (centroids.size ? ++ownStarts : null),
    origin: isOwnStart ? run.own.origin : { run, index },
    placed: isPlaced ? [...placed, changed] : placed,
  };
  [run, index, selected] = [new Run([...centroids.values()], [...centroids.keys()], { own }), 0, changed];
  tried.select(run, draft?.k ? draft : null);
  draft = run;
}

const centroidsNow = () => new Map(run.numbers.map((number, j) => [number, current().centroids[j]]));
const removable = () => selected ?? Math.max(...run.numbers);

function announceChange(key, number) {
  show();
  if (!run.k) return tell(say("empty"));
  tell(say(key, { number: number + 1, inertia: figureOf(run, inertiaText(current().inertia)) }));
}

/** `isSpare` is for a centroid whose place the page chose. */
function put(number, centroid, { isHeld = false, isSpare = false } = {}) {
  const centroids = centroidsNow().set(number, centroid);
  if (centroids.size > lab.mostK) return tell(say("tooMany", { count: lab.mostK }));
  change(centroids, number, !isSpare);
  if (!isHeld) return announceChange("placed", number);
  show({ isHeld });
  tell(say("dragging"));
}

function add(centroid, how) {
  let number = 0;
  while (run.numbers.includes(number)) number++;
  put(number, centroid, how);
}

/** From the keyboard, the new centroid takes the focus, ready to be moved. */
function addSpare(byKey) {
  add(spareCentroid(stage.frame, current().centroids), { isSpare: true });
  if (byKey) handles.buttons.get(selected)?.focus();
}

function remove() {
  if (!run.k) return;
  const [number, centroids] = [removable(), centroidsNow()];
  const hadFocus = handles.layer.contains(document.activeElement);
  centroids.delete(number);
  change(centroids, number, false);
  announceChange("removed", number);
  if (hadFocus) (handles.layer.lastElementChild ?? byId("add")).focus();
}

function clear() {
  if (run.k) begin(new Run([], [], { own: { serial: null, origin: { run, index }, placed: [] } }));
  else begin(run);
}

function select(number) {
  pause();
  selected = number;
  showControls();
}

// The challenges

function beginTrapChallenge() {
  const k = currentK() > 1 ? currentK() : Math.min(Math.max(lab.k, 2), lab.mostK);
  clear();
  tell(challenges.trapTask(k));
}

/** On the trap that is showing, or else the student's latest for this k, or else one of ours. */
function beginFreeChallenge() {
  const finished = [...tried.finished, ...(tried.finished.has(run) ? [run] : [])];
  const trap = finished.findLast((each) => each.k === currentK() && isTrapped(each)) ?? unluckyRun(currentK());
  if (!trap) return sayNoTrap();
  begin(trap, Infinity);
  tell(challenges.freeTask());
}

const clicks = {
  back: () => byHand(index - 1),
  step: () => byHand(index + 1),
  play: () => (timer === null ? play() : pause()),
  reset: () => byHand(0),
  add: (event) => addSpare(event.detail === 0),
  remove,
  clear,
  spread: () => beginNext("k-means++"),
  random: () => beginNext("random"),
  unlucky: beginUnlucky,
  trap: beginTrapChallenge,
  free: beginFreeChallenge,
};
for (const [id, listener] of Object.entries(clicks)) byId(id).addEventListener("click", listener);

const removeSelected = () => selected !== null && remove();
const keys = {
  ArrowLeft: clicks.back,
  ArrowRight: clicks.step,
  "+": () => addSpare(true),
  Delete: removeSelected,
  Backspace: removeSelected,
};
addEventListener("keydown", (event) => {
  const isModified = event.altKey || event.ctrlKey || event.metaKey || (event.shiftKey && event.key !== "+");
  if (!keys[event.key] || isModified) return;
  event.preventDefault();
  keys[event.key]();
});

document.body.style.setProperty("--font", JSON.stringify(lab.font));
begin(preparedRun(0));
new ResizeObserver(() => {
  stage.fit();
  show();
}).observe(byId("stage").parentElement);
new ResizeObserver(() => drawCurve(run, index)).observe(byId("curve").parentElement);
