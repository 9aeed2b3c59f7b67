// The lecturer's names for the clusters in which a run has settled.

const NAME_GAPS = [0.2, 0.9, 1.8, 2.8, 4, 5.5]; // from a badge, in ems
const FEW_LETTERS = 16; // A longer name takes two lines.

/** The lines of a name, broken at the space nearest to its middle. */
function linesOf(name) {
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  if (name.length <= FEW_LETTERS || !spaces.length) return [name];
  const [at] = spaces.sort((a, b) => Math.abs(2 * a - name.length) - Math.abs(2 * b - name.length));
  return [name.slice(0, at), name.slice(at + 1)];
}

/**
 * A place for each name whose half width and height are in `halves`, or null where there is no room.
 * Each of the `marks` has the `centre` of a centroid, its `number`, and the `anchor` and `radius` of
 * what shows it.
 */
function namePlaces(halves, marks, points, box, em) {
  const taken = [];
  const sizes = clusterSizes(points);
  return halves.map((half, j) => {
    if (!half) return null;
    const { anchor, radius } = marks[j];
    const others = marks.filter((_, i) => i !== j);
    const places = NAME_GAPS.flatMap((gap) =>
      DIRECTIONS.map((way) => {
        const at = way.map((part, i) => anchor[i] + part * (radius + gap * em) + clamp(1.5 * part, -1, 1) * half[i]);
        const nearest = (pixel) => pixel.map((value, i) => clamp(value, at[i] - half[i], at[i] + half[i]));
        return { at, half, gap, anchor, nearest, gapTo: (pixel) => gapBetween(pixel, nearest(pixel)) };
      }),
    );
    const strikes = ({ anchor, nearest }, gapTo) => {
      const end = nearest(anchor);
      const along = (share) => anchor.map((value, i) => value + share * (end[i] - value));
      return [0.3, 0.45, 0.6, 0.75, 0.9].some((share) => gapTo(along(share)) < 2);
    };
    const isFree = (place) =>
      Math.abs(place.at[0] - box.x - box.width / 2) + half[0] < box.width / 2 - 2 &&
      Math.abs(place.at[1] - box.height / 2) + half[1] < box.height / 2 - 2 &&
      marks.every(({ centre }) => place.gapTo(centre) > 7) &&
      others.every((other) => place.gapTo(other.anchor) > other.radius + 0.6 * em) &&
      others.every((other) => !strikes(place, (pixel) => gapBetween(pixel, other.anchor) - other.radius)) &&
      taken.every((other) => half.some((side, i) => Math.abs(place.at[i] - other.at[i]) > side + other.half[i] + 4)) &&
      taken.every((other) => !strikes(place, other.gapTo) && !strikes(other, place.gapTo)) &&
      // Far from its badge and nearer to another centroid, it would seem to name that one.
      (place.gap < 1 || others.every(({ centre }) => gapBetween(place.at, centre) > gapBetween(place.at, marks[j].centre)));
    let best = null;
    for (const place of places) {
      if (place.gap >= (best?.cost ?? Infinity) || !isFree(place)) continue;
      const covers = ([x, y]) => Math.abs(x - place.at[0]) < half[0] + 4 && Math.abs(y - place.at[1]) < half[1] + 4;
      const hidden = shareHidden(points, sizes, covers);
      place.cost = place.gap + 30 * Math.sqrt(hidden);
      if (hidden <= MOST_HIDDEN && place.cost < (best?.cost ?? Infinity)) best = place;
    }
    if (best) taken.push(best);
    return best;
  });
}

/** Writes each name by its badge. If one has no room, the key that screen readers get is shown. */
function drawNames(names, marks, points, box, em) {
  const texts = names.map((name, j) => {
    const lines = linesOf(name);
    const spans = lines.map((line, i) => svg("tspan", { x: 0, y: 1.1 * em * (i - (lines.length - 1) / 2) }, line));
    return svg("text", { class: `cluster-${marks[j].number}` }, ...spans);
  });
  byId("names").replaceChildren(...texts);
  const halves = texts.map((text, j) => {
    const { width, height } = text.getBBox();
    return names[j] ? [width / 2, height / 2] : null;
  });
  const places = namePlaces(halves, marks, points, box, em);
  const shown = places.flatMap((place, j) => {
    if (!place) return [];
    const { anchor, radius } = marks[j];
    const end = place.nearest(anchor);
    const start = anchor.map((value, i) => value + ((end[i] - value) * radius) / gapBetween(anchor, end));
    const leader = svg("path", { class: `cluster-${marks[j].number}`, d: polyline([start, end]) });
    return [leader, setAttributes(texts[j], { transform: `translate(${place.at})` })];
  });
  byId("names").replaceChildren(...shown);
  const named = names.map((name, j) => ({ name, number: marks[j].number })).filter(({ name }) => name);
  byId("key").replaceChildren(...named.sort((a, b) => a.number - b.number).map(keyEntry));
  byId("key").classList.toggle("unseen", names.every((name, j) => !name || places[j]));
}

function keyEntry({ name, number }) {
  const entry = html("li", { className: `cluster-${number}` });
  entry.append(html("b", { textContent: whole(number + 1) }), " ", html("bdi", { textContent: name }));
  return entry;
}
