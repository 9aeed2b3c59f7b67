// Mouse, touch and keys on the picture. Each centroid has an unseen button that lies over it.

const LEAST_DRAG = 4; // pixels, below which a press only selects
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Handles {
  layer = byId("handles");
  buttons = new Map();
  badges = [];
  grip = null;

  /** `actions` has add(pixel), select(number), drag(number, pixel), drop(number) and nudge(...). */
  constructor(actions) {
    this.actions = actions;
    const on = (type, listener) => this.layer.addEventListener(type, listener);
    on("pointerdown", (event) => this.press(event));
    on("pointermove", (event) => this.move(event));
    on("lostpointercapture", (event) => this.release(event));
    on("click", (event) => this.click(event));
    on("keydown", (event) => this.key(event));
    on("focusin", (event) => actions.select(numberOfHandle(event.target)));
    // The focus would stay on the centroid, where the arrow keys move it and no longer step.
    on("mousedown", (event) => event.target !== this.layer && event.preventDefault());
  }

  /** Buttons outlive a redraw, so that one keeps the focus. */
  place(badges, { box }) {
    this.badges = badges;
    this.box = box;
    for (const [number, button] of this.buttons) {
      if (badges.some((badge) => badge.number === number)) continue;
      this.buttons.delete(number);
      button.remove();
    }
    for (const { number, centre: [x, y], aside } of badges) {
      const button = this.buttons.get(number) ?? this.newButton(number);
      button.style.translate = `${x}px ${y}px`;
      button.firstChild.style.translate = (aside ?? [0, 0]).map((length) => `${length}px`).join(" ");
      const [across, up] = [(x - box.x) / box.width, 1 - y / box.height].map((share) => percent(Number(share.toFixed(2))));
      button.setAttribute("aria-label", say(isLine ? "centroidOnLine" : "centroid", { number: number + 1, across, up }));
    }
  }

  newButton(number) {
    const button = setAttributes(html("button"), { "data-number": number, "aria-describedby": "keys" });
    button.append(html("span"));
    this.layer.insertBefore(button, [...this.layer.children].find((other) => numberOfHandle(other) > number) ?? null);
    this.buttons.set(number, button);
    return button;
  }

  mark(selected) {
    for (const [number, button] of this.buttons) button.classList.toggle("selected", number === selected);
  }

  pixelOf(event) {
    const { left, top } = this.layer.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  press(event) {
    if (!event.isPrimary || event.button) return;
    this.pressedHandle = event.target !== this.layer;
    if (!this.pressedHandle) return;
    const pixel = this.pixelOf(event);
    // Buttons overlap where centroids crowd, so the one on top may not be the one that is meant.
    const gapTo = ({ centre, aside }) =>
      Math.min(gapBetween(pixel, centre), gapBetween(pixel, centre.map((value, axis) => value + (aside?.[axis] ?? 0))));
    const { number, centre } = leastBy(this.badges, gapTo);
    this.grip = { number, centre, pixel, pointer: event.pointerId, hasMoved: false };
    this.layer.setPointerCapture(event.pointerId);
    this.actions.select(number);
  }

  move(event) {
    const { grip } = this;
    if (grip?.pointer !== event.pointerId) return;
    const pixel = this.pixelOf(event);
    grip.hasMoved ||= gapBetween(pixel, grip.pixel) >= LEAST_DRAG;
    if (!grip.hasMoved) return;
    this.actions.drag(grip.number, grip.centre.map((value, axis) => value + pixel[axis] - grip.pixel[axis]));
  }

  release(event) {
    const { grip } = this;
    if (grip?.pointer !== event.pointerId) return;
    this.grip = null;
    if (grip.hasMoved) this.actions.drop(grip.number);
  }

  /** Adding waits for a click, so that a finger can still scroll the page from the picture. */
  click(event) {
    if (event.target !== this.layer) {
      // A key or a screen reader presses a button without a pointer.
      if (!event.detail) this.actions.select(numberOfHandle(event.target));
      return;
    }
    const [x, y] = this.pixelOf(event);
    const { box } = this;
    if (!this.pressedHandle && x >= box.x && x <= box.x + box.width && y <= box.height) this.actions.add([x, y]);
  }

  key(event) {
    if (event.key === "Escape") byId("step").focus();
    if (!ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.actions.nudge(numberOfHandle(event.target), ARROWS[event.key], event.shiftKey);
  }
}

const numberOfHandle = (element) => Number(element.closest("button").dataset.number);
