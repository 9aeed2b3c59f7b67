// The list of starts tried. A row is filled in once the student has taken its run to the end.

class Tried {
  constructor(onChoose) {
    this.rows = new Map();
    this.onChoose = onChoose;
  }

  has(run) {
    return this.rows.has(run);
  }

  select(run) {
    if (!this.has(run)) this.add(run);
    for (const [each, row] of this.rows) row.setAttribute("aria-current", each === run);
    // Not scrollIntoView, which would also scroll a page that holds this one in an iframe.
    const list = byId("tried").closest("section");
    const row = this.rows.get(run);
    const bottom = row.offsetTop + row.offsetHeight;
    const top = row.offsetTop - byId("tried").offsetTop;
    list.scrollTop = clamp(list.scrollTop, bottom - list.clientHeight, top);
  }

  finish(run) {
    const row = this.rows.get(run);
    const [, rounds, result, match] = row.cells;
    row.classList.toggle("trapped", run.trapped);
    rounds.textContent = run.rounds;
    result.textContent = run.result;
    result.className = "result";
    result.style.setProperty("--share", `${100 * run.share}%`);
    if (match) match.textContent = run.steps.at(-1).match;
  }

  add(run) {
    const row = byId("tried").insertRow();
    const name = Object.assign(document.createElement("th"), { scope: "row" });
    const button = Object.assign(document.createElement("button"), { textContent: run.name });
    button.addEventListener("click", () => this.onChoose(run));
    row.appendChild(name).append(button);
    const columns = document.querySelectorAll("thead th").length;
    while (row.cells.length < columns) row.insertCell().textContent = "–";
    this.rows.set(run, row);
  }
}
