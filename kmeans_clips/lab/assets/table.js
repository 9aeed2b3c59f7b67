// What payload.py wrote into the page. Coordinates are in the clustered space.

const lab = JSON.parse(byId("lab").textContent);

/** Rows of coordinates, from doubles in base 64. */
function unpacked(text) {
  const values = new Float64Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
  const width = lab.dimensions;
  return Array.from({ length: values.length / width }, (_, i) => [...values.subarray(i * width, (i + 1) * width)]);
}

const points = unpacked(lab.points);
const isSample = points.length < lab.tableRows;
const isLine = lab.dimensions === 1;
const isProjection = lab.dimensions > 2;
/** From an inertia on the page's rows to one for the whole table. */
const scaledUp = (inertia) => inertia * (lab.tableRows / points.length);
