"use strict";
// The page is whole without this script, which adds the buttons. Their words are in the HTML.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Shows the button's `data-STATE`, and gives screen readers its longer `data-STATE-label`. */
function showState(button, state) {
  button.textContent = button.dataset[state];
  button.setAttribute("aria-label", button.dataset[`${state}Label`]);
}

// A GIF cannot be stopped, so pausing shows a still in its place.
for (const button of all(".pause")) {
  const still = button.closest("figure").querySelector("source");
  const setPaused = (paused) => {
    still.media = paused ? "all" : "not all";
    showState(button, paused ? "play" : "pause");
  };
  setPaused(matchMedia(still.media).matches);
  button.addEventListener("click", () => setPaused(still.media !== "all"));
  button.hidden = false;
}

// The clipboard is closed to pages served over plain HTTP; the older command still works there.
async function copy(code) {
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

for (const button of all(".copy")) {
  button.addEventListener("click", async () => {
    const outcome = (await copy(button.parentNode.querySelector("code"))) ? "copied" : "selected";
    const status = document.getElementById("status");
    showState(button, outcome);
    status.lang = button.closest("[lang]").lang;
    status.textContent = button.textContent;
    setTimeout(() => {
      showState(button, "copy");
      status.textContent = "";
    }, 2000);
  });
  showState(button, "copy");
  button.hidden = false;
}

for (const embed of all(".embed")) {
  const buttons = all(".choices button", embed);
  const choose = (chosen) => {
    all(".place", embed).forEach((place, index) => {
      place.hidden = index !== chosen;
      buttons[index].setAttribute("aria-pressed", index === chosen);
    });
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => choose(index)));
  all("h3", embed).forEach((heading) => heading.classList.add("unseen"));
  embed.querySelector(".choices").hidden = false;
  choose(0);
}

// One video plays at a time.
for (const video of all("video")) {
  video.addEventListener("play", () => {
    for (const other of all("video")) if (other !== video) other.pause();
  });
}

// Each time in a description plays the video from there.
for (const video of all("video")) {
  for (const time of all("time", video.closest("article"))) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.setAttribute("aria-label", time.dataset.label);
    time.replaceWith(button);
    button.append(time);
    button.addEventListener("click", () => {
      video.currentTime = Number(time.dataset.start);
      video.scrollIntoView({ block: "nearest" });
      video.play().catch(() => {}); // Pausing at once is no error.
    });
  }
}
