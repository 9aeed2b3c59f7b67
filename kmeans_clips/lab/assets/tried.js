// The list of starts tried. A row is filled in once the student has taken its run to the end.

const LEAST_EXCESS = 0.001;
const MOST_EXCESS = 1000;

class Tried {
  rows = new Map();
  finished = new Set();

  constructor(onChoose) {
    this.onChoose = onChoose;
  }

  has(run) {
    return this.rows.has(run);
  }

  /** A start that is still being placed takes the row of its `draft`. */
  select(run, draft) {
    let row = this.rows.get(run) ?? this.rows.get(draft);
    this.rows.delete(draft);
    if (run.k) this.rows.set(run, (row ??= this.newRow()));
    else row?.remove();
    for (const [each, other] of this.rows) other.setAttribute("aria-current", each === run);
    if (!run.k) return;
    Object.assign(row.querySelector("button"), { textContent: nameOf(run), onclick: () => this.onChoose(run) });
    row.cells[1].textContent = whole(run.k);
    if (!draft) this.scrollTo(row);
  }

  /** Not scrollIntoView, which would also scroll a page that holds this one in an iframe. */
  scrollTo(row) {
    const list = byId("tried").closest("section");
    const bottom = row.offsetTop + row.offsetHeight;
    const top = row.offsetTop - byId("tried").offsetTop;
    list.scrollTop = clamp(list.scrollTop, bottom - list.clientHeight, top);
  }

  /** Every row is written again, since this run may have lowered the best. */
  finish(run) {
    this.finished.add(run);
    const worst = Math.max(...[...this.finished].map((each) => each.end.inertia)) || 1;
    for (const each of this.finished) this.fill(each, worst);
    this.scrollTo(this.rows.get(run));
  }

  fill(run, worst) {
    const row = this.rows.get(run);
    const [, , rounds, result, match] = row.cells;
    const { end } = run;
    row.classList.toggle("trapped", isTrapped(run));
    rounds.textContent = whole(end.round);
    result.className = "result";
    result.replaceChildren(
      html("span", { textContent: figureOf(run, inertiaText(end.inertia)) }),
      " ",
      html("span", { textContent: standingOf(run) }),
    );
    result.style.setProperty("--share", `${(100 * end.inertia) / worst}%`);
    if (match) match.textContent = figureOf(run, percent(end.match));
  }

  newRow() {
    const row = byId("tried").insertRow();
    row.appendChild(html("th", { scope: "row" })).append(html("button"));
    const columns = document.querySelectorAll("thead th").length;
    while (row.cells.length < columns) row.insertCell().textContent = NO_FIGURE;
    return row;
  }
}

/** How far above the best a run ended, in a few characters. */
function standingOf(run) {
  if (isBest(run)) return say("isBest");
  if (excess(run) < LEAST_EXCESS) return say("justAbove", { share: percent(LEAST_EXCESS) });
  return excess(run) < MOST_EXCESS ? say("above", { share: excessText(run) }) : say("isWorse");
}
