// Small tools for building and moving elements.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const gapBetween = (a, b) => Math.sqrt(squaredDistance(a, b));
const html = (tag, properties) => Object.assign(document.createElement(tag), properties);

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return setAttributes(element, attributes);
}

/** Leaves an unchanged text alone, so that a screen reader does not say it again. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const polyline = (pixels) => (pixels.length ? `M${pixels.join("L")}` : "");
const ring = ([x, y], r) => `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
const emOf = (element) => parseFloat(getComputedStyle(element).fontSize);

/** Calls `draw` with eased progress up to exactly 1. Returns a function that ends it early. */
function tween(milliseconds, draw) {
  const start = performance.now();
  let request;
  const frame = () => {
    const t = milliseconds ? Math.min(1, (performance.now() - start) / milliseconds) : 1;
    draw(t * t * (3 - 2 * t));
    if (t < 1) request = requestAnimationFrame(frame);
  };
  frame();
  return () => cancelAnimationFrame(request);
}
