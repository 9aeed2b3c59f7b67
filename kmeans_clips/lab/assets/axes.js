// The ground, its axes and their ticks.

function drawGround(frame) {
  const { box, em } = frame;
  for (const rect of [byId("ground"), byId("clip").firstChild]) setAttributes(rect, box);
  if (isLine) byId("number-line").setAttribute("d", `M${box.x},${frame.lineY}h${box.width}`);
  byId("axes").replaceChildren();
  picture.axes.forEach(({ name, ticks }, axis) => {
    const upright = axis === 1;
    const length = upright ? box.height : box.width;
    const widest = Math.max(...ticks.map(([, label]) => label.length));
    const gap = em * (upright ? 1.3 : 0.5 * widest + 0.6);
    let last = -Infinity;
    for (const [position, label] of ticks) {
      const at = frame.pixelInView([position, position])[axis];
      const along = upright ? at : at - box.x;
      const sticksOut = !upright && at + 0.22 * em * label.length > frame.width + 0.6 * em;
      if (along < 0 || along > length || Math.abs(at - last) < gap || sticksOut) continue;
      last = at;
      const where = upright ? { x: box.x - 0.5 * em, y: at, class: "end" } : { x: at, y: box.height + 0.85 * em };
      const d = upright ? `M${box.x},${at}h-4` : `M${at},${box.height}v4`;
      byId("axes").append(svg("path", { d }), svg("text", where, label));
    }
    const most = Math.floor(length / (0.5 * em));
    const transform = upright
      ? `translate(${box.x - frame.axisWidth + 0.5 * em},${length / 2})rotate(-90)`
      : `translate(${box.x + length / 2},${box.height + frame.axisHeight - 0.5 * em})`;
    const shown = name.length > most ? `${name.slice(0, most - 1)}…` : name;
    byId("axes").append(svg("text", { transform }, shown));
  });
}
