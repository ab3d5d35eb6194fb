// What all pages share. Labels come from traces, so they are only ever set as text.

const data = JSON.parse(document.getElementById("data").textContent);

const WASH = "#f4f6f8";

// The first is for bursts with no phase. The others are Tableau's ten, but for its grey.
const PHASE_COLOURS = ["#c9cfd5", ...d3.schemeTableau10.slice(0, 9), "#3d3f8f"];

const count = d3.format(",d");
const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
const share = (part, whole) => (whole > 0 ? (100 * part) / whole : 0);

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
