"use strict";
// Shows the server's state, and tells it the place. A user's words only ever become text nodes.

const byId = (id) => document.getElementById(id);
const [video, still, beatList] = ["draft", "still", "beats"].map(byId);
const RETRY_MS = 1000;
const INTO_BEAT = 0.05; // seconds, so that rounding cannot land a seek in the beat before

let state = null;
let place = null; // It may name a beat that is missing for the moment.
let loaded = null; // the draft that the player has
let resume = null; // where the player goes once it has loaded: { offset, playing }

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function button(onClick, ...children) {
  const made = Object.assign(element("button", ...children), { type: "button" });
  made.addEventListener("click", onClick);
  return made;
}

// These three leave alone what has not changed, which keeps the focus and any selection.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function setChildren(node, values, make) {
  const key = JSON.stringify(values);
  if (node.shownValues !== key) node.replaceChildren(...values.map(make));
  node.shownValues = key;
}

function setImage(image, file) {
  if (file && image.getAttribute("src") !== `files/${file}`) image.src = `files/${file}`;
  image.hidden = !file;
}

const chosenBeat = () => state.beats.find((beat) => beat.name === place.beat) ?? state.beats[0];

const chosenItem = () => (state.items.includes(place.item) ? place.item : state.item);

function goTo(change) {
  place = { ...place, item: chosenItem(), ...change };
  fetch("place", { method: "PUT", body: JSON.stringify(place) }).catch(() => {});
  show();
}

function show() {
  document.title = state.item ? `${state.item} – Preview` : "Preview";
  setText(byId("title"), state.title || "Preview");
  setText(byId("status"), status());
  showItems();
  showMistakes();
  showBeats();
  showChosenBeat();
  showScreen();
  byId("notes").hidden = !state.notes.length;
  setChildren(byId("notes").querySelector("ul"), state.notes, (note) => element("li", note));
}

function status() {
  if (!state.mistakes.length) return state.work ? `${state.work}…` : "Up to date";
  return state.beats.length ? "Showing the last good picture" : "Waiting for a correction";
}

function showItems() {
  const choice = (item) => button(() => item === chosenItem() || goTo({ item, beat: null }), item);
  setChildren(byId("items"), state.items, choice);
  for (const each of byId("items").children) {
    each.setAttribute("aria-pressed", each.textContent === state.item);
  }
}

function showMistakes() {
  setChildren(byId("mistakes"), state.mistakes, ({ message, line }) => {
    const box = element("div", element("p", message));
    if (line) box.append(element("pre", element("b", `Line ${line[0]}`), element("code", line[1])));
    return box;
  });
}

function showBeats() {
  const rows = new Map([...beatList.children].map((row) => [row.dataset.name, row]));
  const names = new Set(state.beats.map((beat) => beat.name));
  rows.forEach((row, name) => names.has(name) || row.remove());
  const chosen = chosenBeat();
  state.beats.forEach((beat, index) => {
    const row = rows.get(beat.name) ?? newRow(beat.name);
    if (beatList.children[index] !== row) beatList.insertBefore(row, beatList.children[index]);
    setImage(row.querySelector("img"), beat.still);
    setText(row.querySelector(".caption"), beat.caption);
    setText(row.querySelector(".narration"), beat.narration === beat.caption ? "" : beat.narration);
    row.classList.toggle("outdated", isBeingRedrawn(beat));
    row.firstElementChild.setAttribute("aria-current", beat === chosen);
  });
}

const isBeingRedrawn = (picture) => Boolean(picture?.outdated && state.work);

function newRow(name) {
  const row = byId("beat").content.firstElementChild.cloneNode(true);
  row.dataset.name = row.querySelector("code").textContent = name;
  row.firstElementChild.addEventListener("click", () => {
    goTo({ beat: name });
    seek(0);
  });
  return row;
}

function showChosenBeat() {
  const beat = chosenBeat();
  for (const each of document.querySelectorAll(".for-beat")) each.hidden = !beat;
  setText(byId("name"), beat?.name ?? "No beat yet");
  if (!beat) return;
  setText(byId("caption"), beat.caption || "(none)");
  setText(byId("narration"), beat.narration || "(none)");
  setText(byId("recording"), beat.recording);
  setChildren(byId("placeholders"), Object.entries(beat.placeholders), ([name, value]) => {
    const chip = button(() => copy(`{${name}}`), element("code", `{${name}}`), ` ${value}`);
    return Object.assign(chip, { title: "Copy this placeholder" });
  });
}

function showScreen() {
  const beat = chosenBeat();
  const showsDraft = place.shows === "draft";
  for (const each of document.querySelectorAll("[data-shows]")) {
    each.setAttribute("aria-pressed", each.dataset.shows === place.shows);
  }
  loadDraft();
  video.hidden = !(showsDraft && state.draft);
  setImage(still, video.hidden ? beat?.still : null);
  still.alt = beat ? `The still of ${beat.name}: ${beat.caption}` : "";
  byId("screen").classList.toggle("outdated", isBeingRedrawn(beat));
  byId("missing").hidden = !(video.hidden && still.hidden);
  setText(byId("missing"), state.work ? "The picture is on its way." : "There is no picture yet.");
}

/** A new draft goes on from the same moment of the same beat, which may have moved. */
function loadDraft() {
  const [before, draft] = [loaded, state.draft];
  loaded = draft;
  if (before?.file === draft?.file) return;
  if (!draft) {
    video.pause();
    resume = null;
    return;
  }
  const start = before?.starts[chosenBeat()?.name];
  resume ??= {
    offset: start === undefined ? 0 : video.currentTime - start,
    playing: before ? !video.paused : place.shows === "draft",
  };
  video.src = `files/${draft.file}`;
}

function seek(offset) {
  const start = loaded?.starts[chosenBeat()?.name];
  if (resume) resume.offset = offset;
  else if (start !== undefined) {
    const next = Math.min(...Object.values(loaded.starts).filter((each) => each > start));
    video.currentTime = Math.min(start + Math.max(offset, INTO_BEAT), next - INTO_BEAT);
  }
}

function setPlaying(playing) {
  if (resume) resume.playing = playing;
  else if (playing && loaded) video.play().catch(() => {}); // A browser may want a click first.
  else video.pause();
}

video.addEventListener("loadedmetadata", () => {
  const { offset, playing } = resume ?? { offset: 0, playing: false };
  resume = null;
  seek(offset);
  setPlaying(playing);
});

// The chosen beat follows the draft.
video.addEventListener("timeupdate", () => {
  if (resume || video.hidden || video.seeking || chosenItem() !== state.item) return;
  const begun = Object.entries(loaded.starts).filter(([, start]) => start <= video.currentTime);
  const [beat] = begun.sort((a, b) => a[1] - b[1]).at(-1) ?? [];
  if (beat === undefined || beat === place.beat) return;
  goTo({ beat });
  revealChosenBeat();
});

/** Scrolls the list alone, since the picture must stay in sight. */
function revealChosenBeat() {
  const row = beatList.querySelector('[aria-current="true"]')?.getBoundingClientRect();
  const list = byId("list").getBoundingClientRect();
  if (row && (row.top < list.top || row.bottom > list.bottom)) {
    byId("list").scrollTop += row.top - list.top - (list.height - row.height) / 2;
  }
}

for (const each of document.querySelectorAll("[data-shows]")) {
  each.addEventListener("click", () => {
    goTo({ shows: each.dataset.shows });
    seek(0);
    setPlaying(place.shows === "draft");
  });
}

let remarkTimer;
async function copy(text) {
  const written = navigator.clipboard.writeText(text);
  setText(byId("remark"), await written.then(() => `Copied ${text}`, () => `Type ${text}`));
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => setText(byId("remark"), ""), 4000);
}

// As a key in TOML, which needs quotes round a lecture's PART.BEAT.
byId("copy-name").addEventListener("click", () => {
  const { name } = chosenBeat();
  copy(/^[\w-]+$/.test(name) ? name : JSON.stringify(name));
});

/** The server answers when it has something new. */
async function nextState() {
  for (let version = state?.version ?? ""; ; version = "") {
    try {
      return await (await fetch(`state?after=${version}`)).json();
    } catch {
      setText(byId("status"), "The preview has stopped. This page goes on when you start it again.");
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

async function follow() {
  for (;;) {
    const before = state;
    state = await nextState();
    // Another tab may have chosen another clip, and a preview that was started again has no place.
    if (!place || (state.item !== before.item && state.place.item === state.item)) {
      place = state.place;
    } else if (place.item && !state.place.item) {
      goTo({ item: place.item });
    }
    show();
    if (!before) revealChosenBeat();
  }
}

follow();
