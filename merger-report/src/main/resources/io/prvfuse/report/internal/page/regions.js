// The top code regions with their metrics, and arithmetic intensity against flops per second.

const KEY_METRICS = new Map([
  ["ipc", "IPC"],
  ["flops_per_second", "Flops/s"],
  ["arithmetic_intensity", "Flops/byte"],
  ["vector_share", "Vector share"],
  ["stall_share", "Stalled"],
  ["l1_miss_rate", "L1 miss rate"],
  ["l3_miss_rate", "L3 miss rate"],
]);

const BANDWIDTHS = new Map([
  ["l1_bandwidth", "L1"],
  ["l2_bandwidth", "L2"],
  ["l3_bandwidth", "L3"],
  ["memory_bandwidth", "memory"],
]);

const METRIC_MARKS = [
  { sign: "×", meaning: "joins counters of several runs", applies: (value) => value.crossRun.bursts > 0 },
  { sign: "~", meaning: "holds estimates", applies: (value) => value.estimated.bursts > 0 },
  {
    sign: "*",
    meaning: "covers under 90 % of its time",
    applies: (value, region) => region.amount.computeNs > 0 && timeShare(value.covered, region.amount) < 90,
  },
];

function showRegions() {
  const root = d3.select("#regions");
  const { metrics, top, total, notes } = data.regions;
  const covered = share(d3.sum(top, (region) => region.amount.computeNs), total.amount.computeNs);
  const meaning = data.regions.byFunction
    ? "A region is a function, or the code between the MPI calls of two functions.  "
    : "A region is the code between two calls. ";
  root.select(".lead").text(meaning +
    `Here ${top.length === 1 ? "is" : "are"} ${top.length} of ${count(data.regions.count)}, ` +
    `with ${percent(covered)} of the compute time.`);
  const key = [...KEY_METRICS.keys()].flatMap((name) => metrics.filter((metric) => metric.name === name));
  const first = key.length > 0 ? key : metrics.slice(0, KEY_METRICS.size);
  root.select("label").attr("hidden", first.length === metrics.length || null);
  root.select("input").on("change", (event) => fillRegions(first, event.target.checked ? metrics : []));
  fillRegions(first, []);
  root.select(".notes").selectAll("li").data(notes).join("li").text((note) => note);
  drawIntensity(root.select("figure"));
}

const metricOf = (region, name) => region.values.find((value) => value.metric === name);

/** Writes a metric of a region or a phase into a cell, and notes which marks it used. */
function drawMetric(cell, region, name, used) {
  const value = metricOf(region, name);
  cell.text(quantity(value.value));
  if (value.value === null) return;
  const marks = METRIC_MARKS.filter((mark) => mark.applies(value, region));
  marks.forEach((mark) => used.add(mark));
  cell.append("sup").text(marks.map((mark) => mark.sign).join(""));
  tooltip.attach(cell, () => [
    name,
    `From ${percent(timeShare(value.covered, region.amount))} of its time`,
    ...marks.map((mark) => `It ${mark.meaning}`),
  ]);
}

const marksLegend = (used) =>
  METRIC_MARKS.filter((mark) => used.has(mark)).map((mark) => `${mark.sign} ${mark.meaning}`).join("; ");

/** Gives some metrics a column, and lists others below each region, where its name stays in view. */
function fillRegions(metrics, listed) {
  const { top, total } = data.regions;
  const used = new Set();
  const drawValue = (cell, region, name) => drawMetric(cell, region, name, used);
  const metricColumn = ({ name, description }) => ({
    title: KEY_METRICS.get(name) ?? name.replaceAll("_", " "),
    hint: description,
    kind: "number",
    draw: (cell, region) => drawValue(cell, region, name),
  });
  fillTable(d3.select("#regions table"), [
    { title: "", text: (region) => top.indexOf(region) + 1 || "" },
    {
      title: "Region",
      kind: "place",
      draw: (cell, region) => (region === total ? cell.text("All regions") : appendPlace(cell, region)),
    },
    {
      title: "Time",
      kind: "number",
      draw(cell, region) {
        cell.text(percent(timeShare(region.amount, total.amount)));
        if (region !== total) appendBar(cell, [["#5b6773", timeShare(region.amount, top[0].amount)]]);
      },
    },
    { title: "Bursts", kind: "number", text: (region) => count(region.amount.bursts) },
    {
      title: "Load balance",
      hint: "The threads' mean compute time in the region, over the largest",
      kind: "number",
      text: (region) => quantity(region.loadBalance),
    },
    ...metrics.map(metricColumn),
  ], [...top, total]);
  if (listed.length > 0) {
    d3.selectAll("#regions tbody tr").data([...top, total]).each((region, i, rows) => {
      const below = d3.create("tr").attr("class", "all");
      const list = below.append("td").attr("colspan", rows[i].cells.length).append("dl");
      appendTerms(list, listed.map(({ name, description }) => [description || name, ""])).select("dd")
        .each((term, metric, cells) => drawValue(d3.select(cells[metric]), region, listed[metric].name));
      rows[i].after(below.node());
    });
  }
  d3.select("#regions .marks").text(marksLegend(used));
}

/** Gives each dot's number the nearest place that is free, since like regions lie on each other. */
function placeLabels(points) {
  const LABEL_RADIUS = 8;
  const taken = points.map(({ centre, radius }) => [...centre, radius]);
  const isFree = ([x, y]) =>
    taken.every(([otherX, otherY, radius]) => Math.hypot(x - otherX, y - otherY) >= radius + LABEL_RADIUS);
  for (const point of points) {
    const [x, y] = point.centre;
    const places = d3.cross(d3.range(point.radius + LABEL_RADIUS + 1, 90, 6), d3.range(0, 2 * Math.PI, 0.5),
      (distance, angle) => [x + distance * Math.cos(angle), y - distance * Math.sin(angle)]);
    point.label = places.find(isFree) ?? point.centre;
    taken.push([...point.label, LABEL_RADIUS]);
  }
}

/** The machine's limits as lines. Each has a name, and gives flops per second at an intensity. */
function roofLines() {
  const { roofs } = data.regions;
  const peak = roofs.peak_flops ?? Infinity;
  const lines = [...BANDWIDTHS].filter(([key]) => roofs[key]).map(([key, name]) => ({
    name: `${name} ${quantity(roofs[key])}B/s`,
    rate: (intensity) => Math.min(peak, roofs[key] * intensity),
    ridge: peak / roofs[key],
  }));
  return roofs.peak_flops ? [...lines, { name: `peak ${quantity(peak)}flops/s`, rate: () => peak }] : lines;
}

function drawRoofs(svg, roofs, x, y) {
  const [left, right] = x.domain();
  const corners = ({ ridge }) => (ridge > left && ridge < right ? [left, ridge, right] : [left, right]);
  const lines = svg.append("g").attr("class", "roofs").selectAll("g").data(roofs).join("g");
  lines.append("path").attr("fill", "none").attr("stroke", "#5b6773")
    .attr("d", (roof) => d3.line(x, (intensity) => y(roof.rate(intensity)))(corners(roof)));
  // A bandwidth is labelled where it starts, and the peak at the other end, so they never meet.
  appendLabel(lines.filter((roof) => roof.ridge), x(left) + 6, (roof) => y(roof.rate(left)) + 8,
    (roof) => roof.name, "start");
  appendLabel(lines.filter((roof) => !roof.ridge), x(right), (roof) => y(roof.rate(right)) - 8,
    (roof) => roof.name, "end");
}

function drawIntensity(figure) {
  const points = data.regions.top.map((region, i) => ({
    region,
    number: i + 1,
    intensity: metricOf(region, "arithmetic_intensity")?.value,
    rate: metricOf(region, "flops_per_second")?.value,
    part: timeShare(region.amount, data.regions.total.amount),
    estimated: ["arithmetic_intensity", "flops_per_second"]
      .some((name) => metricOf(region, name)?.estimated.bursts > 0),
  })).filter((point) => point.intensity > 0 && point.rate > 0);
  figure.append("figcaption").text("Arithmetic intensity against flops per second");
  if (points.length === 0) {
    figure.append("p").attr("class", "note")
      .text("No region has both: they take counts of flops, FP instructions, loads and stores.");
    return;
  }
  const scale = (values, range) => {
    const [least, most] = d3.extent(values);
    const margin = Math.max(1.5, (most / least) ** 0.12);
    return d3.scaleLog([least / margin, most * margin], range);
  };
  const roofs = roofLines();
  const ridges = roofs.map((roof) => roof.ridge).filter(Number.isFinite);
  const x = scale([...points.map((point) => point.intensity), ...ridges], [56, 510]);
  const roofEnds = roofs.flatMap((roof) => x.domain().map(roof.rate));
  const y = scale([...points.map((point) => point.rate), ...roofEnds], [264, 16]);
  const svg = figure.append("svg").attr("viewBox", "0 0 530 300");
  appendAxes(svg, x, y, "flops per byte loaded or stored", "flops per second of one thread",
    (xAxis, yAxis) => {
      xAxis.ticks(6, "~g");
      const labelled = y.tickFormat(5, "~s");
      yAxis.tickValues(y.ticks(5).filter(labelled)).tickFormat(labelled);
    });
  drawRoofs(svg, roofs, x, y);
  for (const point of points) {
    point.centre = [x(point.intensity), y(point.rate)];
    point.radius = Math.max(3, 2 * Math.sqrt(point.part));
  }
  placeLabels(points);
  const dots = svg.append("g").selectAll("g").data(points).join("g");
  dots.append("path").attr("stroke", "#9aa4ad").attr("stroke-width", 0.7)
    .attr("d", ({ centre, label }) => d3.line()([centre, label]));
  dots.append("circle").attr("cx", ({ centre }) => centre[0]).attr("cy", ({ centre }) => centre[1])
    .attr("r", (point) => point.radius).attr("stroke", "#0b66a3")
    .attr("fill", (point) => (point.estimated ? "#ffffff60" : "#8fcaeeb0"))
    .attr("stroke-dasharray", (point) => (point.estimated ? "3 2" : null));
  appendLabel(dots, ({ label }) => label[0], ({ label }) => label[1],
    (point) => `${point.number}${point.estimated ? "~" : ""}`, "middle")
    .attr("class", "title").attr("stroke", "#fff").attr("stroke-width", 5).attr("paint-order", "stroke");
  tooltip.attach(dots, ({ region, number, intensity, rate, part, estimated }) => [
    `Region ${number}: ${percent(part)} of the compute time`,
    [region.previous, region.next].map(callName).filter(Boolean).join(" → "),
    `${quantity(intensity)} flops per byte; ${quantity(rate)} flops per second`,
    ...(estimated ? ["It holds estimates"] : []),
  ]);
  if (points.some((point) => point.estimated)) {
    figure.append("p").attr("class", "note").text("A dashed dot, marked ~, holds estimates.");
  }
}
