// The controls. The whole state is a run, a step in it, and whether it is playing.
// Every word that the scripts show comes whole from payload.py.

const GLIDE = 650;
const SLOWEST_PAUSE = 1200;
const QUICKEST_PAUSE = 220;

const lab = JSON.parse(byId("runs").textContent);
const stage = new Stage(lab);
const tried = new Tried((chosen) => begin(chosen));
const lastOffered = new Map();
let run;
let index = 0;
let timer = null;

const atEnd = () => index === run.steps.length - 1;

function show(from = null, milliseconds = 0) {
  const history = run.steps.slice(0, index + 1);
  const step = history.at(-1);
  stage.show(history, from, reducedMotion.matches ? 0 : milliseconds);
  for (const name of ["heading", "inertia", "switched", "match"]) {
    if (byId(name)) byId(name).textContent = step[name] ?? "–";
  }
  byId("change").textContent = step.change ?? "";
  for (const phase of document.querySelectorAll("[data-phase]")) {
    phase.classList.toggle("lit", phase.dataset.phase === step.phase && !atEnd());
  }
  // Not `disabled`, which would take the focus from a keyboard user at the end of a run.
  byId("step").setAttribute("aria-disabled", atEnd());
  for (const name of ["back", "reset"]) byId(name).setAttribute("aria-disabled", index === 0);
  if (atEnd()) tried.finish(run);
  drawCurve(history);
}

function goTo(wanted, milliseconds = GLIDE) {
  const from = run.steps[index];
  index = clamp(wanted, 0, run.steps.length - 1);
  byId("caption").textContent = run.steps[index].caption;
  show(from, milliseconds);
}

function begin(chosen) {
  pause();
  [run, index] = [chosen, 0];
  tried.select(run);
  goTo(0, 0);
}

/** Begins the next untried start of this kind. Once all are tried, they repeat in order. */
function beginNext(kind) {
  const pool = lab.pools[kind];
  if (!pool.length) {
    pause();
    byId("caption").textContent = lab.words.noTrap;
    return;
  }
  const untried = pool.find(({ place }) => !tried.has(lab.runs[place]));
  const start = untried ?? pool[(pool.indexOf(lastOffered.get(kind)) + 1) % pool.length];
  lastOffered.set(kind, start);
  begin(lab.runs[start.place]);
  if (!untried) byId("caption").textContent = start.repeatCaption;
}

function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  byId("play").textContent = timer === null ? lab.words.play : lab.words.pause;
  // A screen reader could not keep up with the captions of a run that plays.
  byId("caption").setAttribute("aria-live", timer === null ? "polite" : "off");
}

const pause = () => setTimer(null);

/** Rounds speed up, as in the clips. */
function play() {
  const wait = Math.max(QUICKEST_PAUSE, SLOWEST_PAUSE * 0.93 ** index);
  const next = atEnd() ? 0 : index + 1;
  setTimer(next === run.steps.length - 1 ? null : setTimeout(play, wait));
  goTo(next, Math.min(GLIDE, 0.8 * wait));
}

function byHand(wanted) {
  pause();
  goTo(wanted);
}

byId("step").addEventListener("click", () => byHand(index + 1));
byId("back").addEventListener("click", () => byHand(index - 1));
byId("reset").addEventListener("click", () => byHand(0));
byId("play").addEventListener("click", () => (timer === null ? play() : pause()));
for (const button of document.querySelectorAll("[data-pool]")) {
  button.addEventListener("click", () => beginNext(button.dataset.pool));
}
addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  byHand(index + direction);
});

document.body.style.setProperty("--font", JSON.stringify(lab.font));
stage.fit();
begin(lab.runs[0]);
const resized = new ResizeObserver(() => {
  stage.fit();
  show();
});
for (const canvas of document.querySelectorAll(".canvas")) resized.observe(canvas);
