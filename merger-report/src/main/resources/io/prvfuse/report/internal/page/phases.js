// The table of phases. Choosing a phase there, in the timeline or in the scatter plot shows it in all three.

const phaseChoice = {
  number: null,
  listeners: [],
  toggle(number) {
    this.number = number === this.number ? null : number;
    d3.selectAll("button.phase").attr("aria-pressed", (phase) => phase.number === this.number);
    this.listeners.forEach((listener) => listener());
  },
  fades(number) {
    return this.number !== null && number !== this.number;
  },
};

const HAS_PHASES = data.phases?.table.some(({ phase }) => phase.number > 0);
const phaseOf = (number) => data.phases.table.find(({ phase }) => phase.number === number)?.phase;

/** The lines of a tooltip that name a phase. */
const phaseLines = ({ number, place, traits }) =>
  [[{ colour: PHASE_COLOURS[number] }, number ? `Phase ${number}` : "No phase"], place, traits];

function appendPhaseButton(parent, phase) {
  const button = parent.append("button").datum(phase).attr("class", "phase").attr("aria-pressed", false)
    .attr("aria-label", phase.number ? `Phase ${phase.number}` : "No phase")
    .on("click", () => phaseChoice.toggle(phase.number));
  appendSwatch(button, { colour: PHASE_COLOURS[phase.number] });
  button.append("span").text(phase.number || "none");
  return button;
}

function showPhases() {
  const root = d3.select("#phases");
  if (!HAS_PHASES) {
    root.selectAll(".wide, figure").remove();
    root.select(".lead").text(data.phases
      ? "There are none: no burst here is long enough and has counters."
      : "A merge of this size is grouped into phases only on request. Merge it with --phases.");
    return;
  }
  root.select(".lead").text("A phase is a kind of burst, told apart by its IPC and its counts per instruction. " +
    "Choose one to see it alone in the timeline and in the plot.");
  const { table } = data.phases;
  const { metrics, total } = data.regions;
  const longest = d3.greatest(table, ({ group }) => group.amount.computeNs).group.amount;
  const used = new Set();
  const metricColumn = ([name, title]) => ({
    title,
    kind: name === "ipc" ? "number" : "number minor",
    draw: (cell, { group }) => drawMetric(cell, group, name, used),
  });
  fillTable(root.select("table"), [
    { title: "Phase", draw: (cell, { phase }) => appendPhaseButton(cell, phase) },
    {
      title: "Where, and what sets it apart",
      kind: "place",
      draw(cell, { phase }) {
        cell.append("div").text(phase.place.replace(" -> ", " → "));
        cell.append("div").attr("class", "small").text(phase.traits);
      },
    },
    {
      title: "Time",
      kind: "number",
      draw(cell, { phase, group }) {
        cell.text(percent(timeShare(group.amount, total.amount)));
        appendBar(cell, [[PHASE_COLOURS[phase.number], timeShare(group.amount, longest)]]);
      },
    },
    { title: "Runs", kind: "number", text: ({ group }) => `${time(group.firstNs)} to ${time(group.lastNs)}` },
    { title: "Load balance", kind: "number", text: ({ group }) => quantity(group.loadBalance) },
    ...[...KEY_METRICS].filter(([name]) => metrics.some((metric) => metric.name === name)).map(metricColumn),
  ], table);
  root.select(".marks").text(marksLegend(used));
  const rows = root.selectAll("tbody tr").data(table);
  phaseChoice.listeners.push(() => rows.classed("chosen", ({ phase }) => phase.number === phaseChoice.number));
  new PhaseScatter(root.select("figure"));
}
