// The validation table with the noise classes, and two plots for each shared counter.

function showCounters() {
  const root = d3.select("#counters");
  const { shared, noise, leftOut } = data.counters;
  const filtered = leftOut.length > 0 ? ` Some bursts are left out, by ${leftOut.join(" and ")}.` : "";
  root.attr("hidden", !overview.inputs.some((input) => input.match) || null);
  root.select(".lead").text(shared.length > 0
    ? "On each matched burst, the first run that has the counter is set against the mean of the others. " +
      "Only measured values are compared here, never estimates." + filtered
    : "The runs share no counter, so only their times can be compared.");
  const figure = (title, hint, text, kind = "number") =>
    ({ title, hint, kind, text: (row) => (row.runs ? text(row) : "") });
  const drawNoise = (cell, row) => {
    const level = noise.find(({ name }) => name === row.name);
    if (!level) return;
    cell.append("span").attr("class", `chip ${level.noiseClass}`).text(level.noiseClass);
    if (level.p90Percent !== null) cell.append("span").attr("class", "small").text(percent(level.p90Percent));
  };
  fillTable(root.select("table"), [
    { title: "Counter", text: (row) => (row.runs ? row.name : "compute time") },
    { title: "Runs", kind: "minor", text: (row) => row.runs?.join(", ") ?? "all" },
    figure("Bursts", "The matched bursts that were compared", (row) => count(row.bursts)),
    figure("Correlation", "Pearson's r", (row) => row.correlation?.toFixed(4) ?? "n/a"),
    figure("MAE", "The mean absolute difference", (row) => quantity(row.meanAbsoluteError), "number minor"),
    figure("Rel Diff", "The mean relative difference, as a fraction", (row) => quantity(row.relativeDifference)),
    figure("< 30% Diff", "The share of bursts that differ by under 30 %", (row) => percent(row.percentWithin30)),
    figure("… by time", "The same, weighted by compute time", (row) => percent(row.timePercentWithin30)),
    { title: "Noise", draw: drawNoise },
  ], [...shared, { name: "time" }]);
  for (const counter of shared.filter(({ squares }) => squares.some(([a, b]) => a + b > 0))) {
    const card = root.select(".cards").append("figure");
    card.append("figcaption").text(counter.name);
    const svg = card.append("svg").attr("viewBox", "0 0 530 232");
    drawRunAgainstRun(svg.append("g"), counter);
    drawDifferences(svg.append("g"), counter);
  }
}

function drawRunAgainstRun(svg, counter) {
  const [first, ...others] = counter.runs;
  const othersName = others.length > 1 ? `mean of runs ${others.join(", ")}` : `run ${others[0]}`;
  const values = counter.squares.flatMap(([a, b]) => [a, b]);
  const [least = 1, most = 1] = d3.extent(values.filter((value) => value > 0));
  const lowest = Math.floor(Math.log10(least));
  const highest = Math.ceil(Math.log10(most) + 0.01);
  // Zero has no logarithm, so it gets a place of its own, a decade below the rest.
  const zero = values.includes(0) ? lowest - 1 : null;
  const place = (value) => (value > 0 ? Math.log10(value) : zero);
  const domain = [zero === null ? lowest : zero - 0.3, highest];
  const x = d3.scaleLinear(domain, [50, 238]);
  const y = d3.scaleLinear(domain, [196, 8]);
  const ticks = d3.range(zero ?? lowest, highest + 1, Math.ceil((highest - domain[0]) / 5));
  const label = (power) => (power === zero ? "0" : d3.format("~s")(10 ** power));
  appendAxes(svg, x, y, `run ${first}`, othersName,
    (...axes) => axes.forEach((axis) => axis.tickValues(ticks).tickFormat(label)));
  svg.append("path").attr("d", d3.line()(domain.map((end) => [x(end), y(end)])))
    .attr("stroke", "#b8c1ca").attr("stroke-dasharray", "3 3");
  const shade = d3.scaleLog([1, 1 + d3.max(counter.squares, (square) => square[2])], ["#8fcaee", "#08395e"]);
  const side = Math.max(3.5, x(0.1) - x(0));
  svg.selectAll("rect").data(d3.reverse(counter.squares)).join("rect")
    .attr("x", ([a]) => x(place(a)) - side / 2).attr("y", ([, b]) => y(place(b)) - side / 2)
    .attr("width", side).attr("height", side).attr("fill", ([, , bursts]) => shade(bursts))
    .call((squares) => tooltip.attach(squares, ([a, b, bursts]) =>
      [plural(bursts, "burst"), `run ${first}: about ${quantity(a)}`, `${othersName}: about ${quantity(b)}`]));
}

function drawDifferences(svg, counter) {
  const SERIES = [
    { name: "bursts", field: "bursts", colour: "#8fcaee" },
    { name: "compute time", field: "computeNs", colour: "#08395e" },
  ];
  const bars = counter.differences;
  const part = (bar, { field }) => share(bar[field], d3.sum(bars, (each) => each[field]));
  const x = d3.scaleLinear([-100, 100], [304, 516]);
  const y = d3.scaleSqrt([0, 100], [196, 8]);
  const signed = (value) => (value === 0 ? "0" : d3.format("+.3~r")(value));
  appendAxes(svg, x, y, `difference from run ${counter.runs[0]}, %`, "share, %", (xAxis, yAxis) => {
    xAxis.tickValues([-100, -50, 0, 50, 100]).tickFormat((value) => (value === 100 ? "≥100" : signed(value)));
    yAxis.tickValues([0, 1, 5, 10, 25, 50, 75, 100]);
  });
  const half = (bar) => (x(bar.toPercent) - x(bar.fromPercent)) / 2;
  SERIES.forEach((series, i) => {
    svg.append("g").attr("fill", series.colour).selectAll("rect").data(bars).join("rect")
      .attr("x", (bar) => x(bar.fromPercent) + i * half(bar)).attr("width", half)
      .attr("y", (bar) => y(part(bar, series))).attr("height", (bar) => y(0) - y(part(bar, series)));
    svg.append("rect").attr("x", 432).attr("y", 14 + 14 * i).attr("width", 8).attr("height", 8)
      .attr("fill", series.colour);
    appendLabel(svg, 444, 18 + 14 * i, series.name, "start");
  });
  svg.append("g").attr("fill", "transparent").selectAll("rect").data(bars).join("rect")
    .attr("x", (bar) => x(bar.fromPercent)).attr("width", (bar) => 2 * half(bar))
    .attr("y", y(100)).attr("height", y(0) - y(100))
    .call((columns) => tooltip.attach(columns, (bar) => [
      `${signed(bar.fromPercent)} % ${bar === bars.at(-1) ? "and more" : `to ${signed(bar.toPercent)} %`}`,
      ...SERIES.map((series) => `${percent(part(bar, series))} of the ${series.name}`),
    ]));
}
