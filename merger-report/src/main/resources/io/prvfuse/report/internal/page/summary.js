// The verdict, the runs and the nodes.

function showVerdict() {
  const { level, answer, reason, advice } = data.verdict;
  const base = overview.inputs.find((input) => input.run === overview.baseRun);
  document.title = `prvfuse report: ${base.name}`;
  d3.select("#facts").text([
    "prvfuse report",
    plural(overview.inputs.length, "run"),
    plural(overview.ranks, "rank"),
    overview.threads > overview.ranks && plural(overview.threads, "thread"),
    plural(overview.total.bursts, "burst"),
    `${time(overview.total.computeNs)} of compute time`,
  ].filter(Boolean).join(" · "));
  const box = d3.select("#verdict").attr("class", level);
  if (IS_ONE_RUN) box.select(".question").text("Can I trust these values?");
  box.select("h1").append("strong").text(`${answer}: `);
  box.select("h1").append("span").text(reason.replaceAll(" %", "\u00a0%"));
  box.select(".advice").text(advice.replace("fuse only confirmed pairs", "$& (--only-confirmed)"));
  d3.select("#warnings").selectAll("li").data(overview.warnings).join("li").text((text) => text);
  d3.select("#options").text(overview.options);
}

function showRuns() {
  const occurs = (index) => overview.inputs.some((input) => input.statuses[index]?.bursts > 0);
  const shown = d3.range(STATUSES.length).filter(occurs);
  const statusColumn = (index) => ({
    title: STATUSES[index].name,
    kind: `number ${STATUSES[index].name}`,
    draw(cell, input) {
      const amount = input.statuses[index];
      if (!amount) return;
      cell.append("div").text(percent(timeShare(amount)));
      cell.append("div").attr("class", "small").text(plural(amount.bursts, "burst"));
      if (STATUSES[index].name === "confirmed" && input.match && amount.bursts > 0) {
        const wrong = input.match.expectedWrongPercent;
        cell.append("div").attr("class", "small")
          .text(`${wrong < 0.1 ? "under 0.1" : wrong.toFixed(1)}\u00a0% expected wrong`);
      }
    },
  });
  const columns = [
    { title: "Run", text: (input) => input.run },
    { title: "Trace", kind: "file", draw: drawTraceName },
    { title: "Counters that it gives (outlined: an earlier run has it)", draw: drawCounters },
    ...(IS_ONE_RUN ? [] : [{ title: "The base's compute time", draw: drawStatusBar }]),
    ...shown.map(statusColumn),
  ];
  fillTable(d3.select("#runs table"), columns, overview.inputs);
  for (const status of shown.map((index) => STATUSES[index])) {
    const entry = d3.select("#runs .legend").append("div");
    entry.append("dt").call(appendSwatch, status).append("span").text(status.name);
    entry.append("dd").text(status.meaning);
  }
}

function showExpectedErrors() {
  d3.select("#errors").property("hidden", overview.expectedErrors.length === 0);
  const figure = (title, field) => ({ title, kind: "number", text: (row) => percent(row[field]) });
  fillTable(d3.select("#errors table"), [
    { title: "Counter", text: (row) => row.counter },
    figure("Share that is estimated", "estimatedPercent"),
    figure("Error of the estimates", "ofEstimatesPercent"),
    figure("Error of all values", "overallPercent"),
  ], overview.expectedErrors);
}

function drawTraceName(cell, input) {
  cell.append("div").text(input.name);
  const anchors = input.match?.anchors ?? [];
  let role = anchors.length > 0 ? `anchor ${anchors.join(", ")}` : "no anchor";
  if (!input.match) role = input.run === overview.baseRun ? "the base" : "merged earlier";
  cell.append("div").attr("class", "small").text(role);
}

function drawCounters(cell, input) {
  for (const name of input.gives) {
    const unfused = overview.unfused.includes(name);
    cell.append("span").attr("class", unfused ? "chip unfused" : "chip")
      .attr("title", unfused ? "It reached no burst" : null).text(name);
  }
  for (const name of input.shares) cell.append("span").attr("class", "chip shared").text(name);
}

function drawStatusBar(cell, input) {
  if (input.statuses.length === 0) return;
  appendBar(cell, input.statuses.map((amount, i) => [STATUSES[i].colour, timeShare(amount)]));
  if (!input.match) return;
  const { stages, total } = input.match;
  const paired = share(d3.sum(stages, (stage) => stage.inRun.computeNs), total.computeNs);
  cell.append("div").attr("class", "small").text(`${percent(paired)} of its own time paired`);
  tooltip.attach(cell, () => [
    `The evidence for run ${input.run}'s pairs`,
    ...stages.map(({ stage, inBase }) =>
      `${stage}: ${percent(timeShare(inBase))} of the compute time, ${plural(inBase.bursts, "burst")}`),
  ]);
}

function showNodes() {
  const signed = (value) => (value === null ? "n/a" : `${d3.format("+.1f")(value)}\u00a0%`);
  d3.select("#nodes p").text(data.nodes.findings.join(" "));
  fillTable(d3.select("#nodes table"), [
    { title: "Node", text: (row) => row.node },
    { title: "Rank", text: (row) => (row.rank ? threadName(row.rank) : "all") },
    { title: "Time for the same work", kind: "number", text: (row) => signed(row.timePercent) },
    { title: "Work", kind: "number", text: (row) => signed(row.workPercent) },
    { title: "Verdict", text: (row) => row.verdict },
  ], data.nodes.outliers);
}
