// The top code regions with their metrics, and arithmetic intensity against flops per second.

const KEY_METRICS = new Map([
  ["ipc", "IPC"],
  ["flops_per_second", "Flops/s"],
  ["arithmetic_intensity", "Flops/byte"],
  ["loads_per_store", "Loads/store"],
  ["l1_miss_rate", "L1 miss rate"],
  ["l2_miss_rate", "L2 miss rate"],
  ["l3_miss_rate", "L3 miss rate"],
]);

const METRIC_MARKS = [
  { sign: "×", meaning: "joins counters of several runs", applies: (value) => value.crossRun.bursts > 0 },
  { sign: "~", meaning: "holds estimates", applies: (value) => value.estimated.bursts > 0 },
  {
    sign: "*",
    meaning: "covers under 90 % of the region's time",
    applies: (value, region) => region.amount.computeNs > 0 && timeShare(value.covered, region.amount) < 90,
  },
];

function showRegions() {
  const root = d3.select("#regions");
  const { metrics, top, total, notes } = data.regions;
  const covered = share(d3.sum(top, (region) => region.amount.computeNs), total.amount.computeNs);
  root.select(".lead").text("A region is the code between two calls. " +
    `Here ${top.length === 1 ? "is" : "are"} ${top.length} of ${count(data.regions.count)}, ` +
    `with ${percent(covered)} of the compute time.`);
  const key = [...KEY_METRICS.keys()].flatMap((name) => metrics.filter((metric) => metric.name === name));
  const first = key.length > 0 ? key : metrics.slice(0, KEY_METRICS.size);
  root.select("label").attr("hidden", first.length === metrics.length || null);
  root.select("input").on("change", (event) => fillRegions(event.target.checked ? metrics : first));
  fillRegions(first);
  root.select(".notes").selectAll("li").data(notes).join("li").text((note) => note);
  drawIntensity(root.select("figure"));
}

const metricOf = (region, name) => region.values.find((value) => value.metric === name);

function fillRegions(metrics) {
  const { top, total } = data.regions;
  const used = new Set();
  const metricColumn = ({ name, description }) => ({
    title: KEY_METRICS.get(name) ?? name.replaceAll("_", " "),
    hint: description,
    kind: "number",
    draw(cell, region) {
      const value = metricOf(region, name);
      cell.text(quantity(value.value));
      if (value.value === null) return;
      const marks = METRIC_MARKS.filter((mark) => mark.applies(value, region));
      marks.forEach((mark) => used.add(mark));
      cell.append("sup").text(marks.map((mark) => mark.sign).join(""));
      tooltip.attach(cell, () => [
        description || name,
        `From ${percent(timeShare(value.covered, region.amount))} of the region's time`,
        ...marks.map((mark) => `It ${mark.meaning}`),
      ]);
    },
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
    ...metrics.map(metricColumn),
  ], [...top, total]);
  d3.select("#regions .marks").text(METRIC_MARKS.filter((mark) => used.has(mark))
    .map((mark) => `${mark.sign} ${mark.meaning}`).join("; "));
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

function drawIntensity(figure) {
  const points = data.regions.top.map((region, i) => ({
    region,
    number: i + 1,
    intensity: metricOf(region, "arithmetic_intensity")?.value,
    rate: metricOf(region, "flops_per_second")?.value,
    part: timeShare(region.amount, data.regions.total.amount),
  })).filter((point) => point.intensity > 0 && point.rate > 0);
  figure.append("figcaption").text("Arithmetic intensity against flops per second");
  if (points.length === 0) {
    figure.append("p").attr("class", "note")
      .text("No region has both: they take counts of flops, FP instructions, loads and stores.");
    return;
  }
  const scale = (field, range) => {
    const [least, most] = d3.extent(points, (point) => point[field]);
    const margin = Math.max(1.5, (most / least) ** 0.12);
    return d3.scaleLog([least / margin, most * margin], range);
  };
  const x = scale("intensity", [56, 510]);
  const y = scale("rate", [264, 16]);
  const svg = figure.append("svg").attr("viewBox", "0 0 530 300");
  appendAxes(svg, x, y, "flops per byte loaded or stored", "flops per second of one thread",
    (xAxis, yAxis) => {
      xAxis.ticks(6, "~g");
      const labelled = y.tickFormat(5, "~s");
      yAxis.tickValues(y.ticks(5).filter(labelled)).tickFormat(labelled);
    });
  for (const point of points) {
    point.centre = [x(point.intensity), y(point.rate)];
    point.radius = Math.max(3, 2 * Math.sqrt(point.part));
  }
  placeLabels(points);
  const dots = svg.append("g").selectAll("g").data(points).join("g");
  dots.append("path").attr("stroke", "#9aa4ad").attr("stroke-width", 0.7)
    .attr("d", ({ centre, label }) => d3.line()([centre, label]));
  dots.append("circle").attr("cx", ({ centre }) => centre[0]).attr("cy", ({ centre }) => centre[1])
    .attr("r", (point) => point.radius).attr("fill", "#8fcaeeb0").attr("stroke", "#0b66a3");
  appendLabel(dots, ({ label }) => label[0], ({ label }) => label[1], (point) => point.number, "middle")
    .attr("class", "title").attr("stroke", "#fff").attr("stroke-width", 5).attr("paint-order", "stroke");
  tooltip.attach(dots, ({ region, number, intensity, rate, part }) => [
    `Region ${number}: ${percent(part)} of the compute time`,
    [region.previous, region.next].map(callName).filter(Boolean).join(" → "),
    `${quantity(intensity)} flops per byte; ${quantity(rate)} flops per second`,
  ]);
}
