// What all parts of the page share. Labels come from traces, so they are only ever set as text.

const data = JSON.parse(document.getElementById("data").textContent);
const overview = data.overview;

// In the order of the status codes. The colours differ in lightness, or along blue and yellow.
const STATUSES = [
  { name: "confirmed", colour: "#56b4e9", meaning: "same place, same work" },
  { name: "unchecked", colour: "#b4b9bf", meaning: "same place, but nothing could prove the work the same" },
  { name: "differs", colour: "#e69f00", meaning: "same place, other work" },
  { name: "estimated", colour: "#5b4ba8", meaning: "worked out, not measured" },
  { name: "unmatched", colour: "#a32a00", meaning: "no values" },
];
const [CONFIRMED, UNCHECKED, DIFFERS, ESTIMATED, UNMATCHED] = STATUSES;

const STAGES = {
  direct: "Both runs make the same calls, so bursts pair by position.",
  message: "The same message is sent or received next to both bursts.",
  sequence: "The bursts have the same place once the two sequences of calls are aligned.",
  anchor: "The shared counters chose among the bursts of one place in the code.",
  moved: "The work was handed out in another order, or done by another rank.",
  pattern: "The calls around the bursts occur equally often in both runs.",
  structural: "The bursts are the most alike between two collective calls.",
};

// A single run that was only measured has nothing to confirm.
const IS_ONE_RUN = overview.inputs.every((input) => input.statuses.length === 0);
if (IS_ONE_RUN) CONFIRMED.name = "measured";

// Where estimates were asked for, the base has statuses too. They say nothing if it has no holes.
const isWholeBase = (input) =>
  overview.inputs.length > 1 && input.run === overview.baseRun &&
  input.statuses.slice(1).every((amount) => amount.bursts === 0);

const WASH = "#f4f6f8";

const count = d3.format(",d");
const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
const share = (part, whole) => (whole > 0 ? (100 * part) / whole : 0);
const timeShare = (amount, whole = overview.total) => share(amount.computeNs, whole.computeNs);

/** A share is never rounded to 0 % or 100 %. */
function percent(value) {
  if (value === null) return "n/a";
  if (value > 99.9 && value < 100) return ">99.9\u00a0%";
  if (value > 0 && value < 0.1) return "<0.1\u00a0%";
  return `${value.toFixed(1)}\u00a0%`;
}

function quantity(value) {
  if (value === null) return "n/a";
  if (Math.abs(value) >= 1000) return d3.format(".3s")(value).replace(/(\D)$/, "\u00a0$1");
  if (value === 0) return "0";
  return Math.abs(value) < 1e-4 ? value.toExponential(1) : d3.format(".3r")(value);
}

/** A time in the unit that suits it, with enough digits to tell steps of stepNs apart. */
function time(ns, stepNs = Math.max(1, ns / 100), unitNs = ns) {
  const units = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]];
  const [size, unit] = units.find(([size]) => unitNs >= size) ?? [1, "ns"];
  const digits = Math.max(0, Math.ceil(-Math.log10(stepNs / size) - 1e-9));
  return `${d3.format(`,.${digits}f`)(ns / size)}\u00a0${unit}`;
}

function timeAxis(axis, scale) {
  const [from, to] = scale.domain();
  const ticks = Math.max(2, (scale.range()[1] - scale.range()[0]) / 110);
  const step = d3.tickStep(from, to, ticks);
  return axis(scale).ticks(ticks).tickSize(3).tickFormat((ns) => time(ns, step, to));
}

/** "3", or "3.2" for a thread of a rank, or Paraver's "1.3.2" where there are applications. */
function threadName(id) {
  if (data.timeline.rows.some((row) => row.last.application > 1)) {
    return `${id.application}.${id.task}.${id.thread}`;
  }
  return overview.threads > overview.ranks ? `${id.task}.${id.thread}` : `${id.task}`;
}
const THREAD_WORD = overview.threads > overview.ranks ? "thread" : "rank";

const callName = (call) => [call.name, call.caller].filter(Boolean).join(" in ");

function appendPlace(cell, place) {
  const ends = [["from", place.previous], ["to", place.next]].filter(([, call]) => callName(call));
  if (ends.length === 0) cell.text("no calls or callers recorded");
  for (const [word, call] of ends) {
    const end = cell.append("div").attr("class", "end");
    if (ends.length > 1 || call.name) end.append("span").attr("class", "word").text(word);
    const line = end.append("span");
    line.append("span").text(call.caller || call.name);
    if (call.caller) line.append("span").attr("class", "small").text(` ${call.name}`);
  }
}

function appendSwatch(parent, status) {
  return parent.append("span").attr("class", "swatch").style("background", status.colour);
}

/** Adds [term, meaning] pairs to a list of definitions, and returns the entries. */
function appendTerms(list, terms) {
  const entries = list.selectAll(null).data(terms).join("div");
  entries.append("dt").text(([term]) => term);
  entries.append("dd").text(([, meaning]) => meaning);
  return entries;
}

/** A bar of [colour, percent] parts. */
function appendBar(parent, parts) {
  parent.append("div").attr("class", "bar")
    .selectAll("div").data(parts.filter(([, width]) => width > 0)).join("div")
    .style("background", ([colour]) => colour)
    .style("width", ([, width]) => `${width}%`);
}

/**
 * Fills a table. A column has a title, a kind (its class), and text(row) or draw(cell, row). Its
 * hint, if it has one, is printed below the table.
 */
function fillTable(table, columns, rows) {
  table.selectChildren().remove();
  if (rows.length === 0) return;
  const hinted = columns.filter((column) => column.hint);
  if (hinted.length > 0) {
    appendTerms(table.append("caption").append("dl").attr("class", "legend"),
      hinted.map(({ title, hint }) => [title, hint]));
  }
  const head = table.append("thead").append("tr");
  for (const column of columns) {
    head.append("th").attr("class", column.kind).text(column.title);
  }
  const body = table.append("tbody");
  for (const row of rows) {
    const line = body.append("tr");
    for (const column of columns) {
      const cell = line.append("td").attr("class", column.kind);
      if (column.draw) column.draw(cell, row);
      else cell.text(column.text(row));
    }
  }
}

const tooltip = {
  /** A line is text, or [status, text]. */
  show(event, lines) {
    const box = d3.select("#tooltip").attr("hidden", null);
    box.selectChildren().remove();
    for (const line of lines.filter(Boolean)) {
      const row = box.append("div");
      if (Array.isArray(line)) appendSwatch(row, line[0]);
      row.append("span").text(Array.isArray(line) ? line[1] : line);
    }
    const { width, height } = box.style("left", "0").node().getBoundingClientRect();
    const beside = (at, size, room) => Math.max(0, at + size + 24 > room ? at - size - 12 : at + 14);
    box.style("left", `${beside(event.clientX, width, innerWidth)}px`)
      .style("top", `${beside(event.clientY, height, innerHeight)}px`);
  },
  hide() {
    d3.select("#tooltip").attr("hidden", true);
  },
  attach(selection, linesOf) {
    selection.on("pointermove", (event, datum) => this.show(event, linesOf(datum)))
      .on("pointerleave", this.hide);
  },
};

// The timeline and the view of one rank share these margins, and so their time axis.
const PLOT_LEFT = 84;
const PLOT_RIGHT = 68;

/** Empties a plot's canvas and the SVG above it, and gives both the plot's size. */
function clearPlot(plot, height) {
  const width = plot.node().clientWidth;
  const context = plot.select("canvas")
    .attr("width", width * devicePixelRatio).attr("height", height * devicePixelRatio)
    .style("width", `${width}px`).style("height", `${height}px`)
    .node().getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.rect(PLOT_LEFT, 0, width - PLOT_LEFT - PLOT_RIGHT, height);
  context.clip();
  const svg = plot.select("svg").attr("width", width).attr("height", height);
  svg.selectAll(".layer").remove();
  return { context, layer: svg.insert("g", ":first-child").attr("class", "layer") };
}

/** Frames a stretch of time on a lane, with a pointer above it, however narrow the stretch is. */
function appendMark(layer, x, { begin, end }, top, height) {
  const [from, to] = x.range();
  const [left, right] = [Math.max(from, x(begin)), Math.min(to, x(end))];
  const mark = layer.append("g").attr("class", "mark");
  if (right < left) return mark.remove();
  mark.append("rect").attr("x", left - 1).attr("y", top - 1).attr("width", right - left + 2).attr("height", height + 2);
  mark.append("path").attr("d", `M${(left + right) / 2},${top - 2}l-4,-7h8z`);
  return mark;
}

function appendLabel(layer, x, y, text, anchor = "end") {
  return layer.append("text").attr("x", x).attr("y", y).attr("dy", "0.35em")
    .attr("text-anchor", anchor).text(text);
}

/** Draws the axes of a small chart, with grid lines and titles. */
function appendAxes(svg, x, y, xTitle, yTitle, tune) {
  const [left, right] = x.range();
  const [bottom, top] = y.range();
  const [xAxis, yAxis] = [d3.axisBottom(x).tickSize(3), d3.axisLeft(y).tickSize(3)];
  tune(xAxis, yAxis);
  svg.append("g").attr("transform", `translate(0,${bottom})`).call(xAxis);
  svg.append("g").attr("transform", `translate(${left},0)`).call(yAxis);
  svg.append("g").attr("class", "grid").attr("transform", `translate(${left},0)`).lower()
    .call(yAxis.tickSize(left - right).tickFormat(""));
  appendLabel(svg, (left + right) / 2, bottom + 28, xTitle, "middle");
  appendLabel(svg, 0, 0, yTitle, "middle")
    .attr("transform", `translate(${left - 42},${(top + bottom) / 2}) rotate(-90)`);
}
