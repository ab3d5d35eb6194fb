// The verdict, the runs and the nodes.

const unbroken = (sentence) => sentence.replaceAll(" %", "\u00a0%");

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
  box.select("h1").append("span").text(unbroken(reason));
  box.select(".advice").text(unbroken(advice)
    .replace("estimate the rest", "$& (--estimate)")
    .replace("fuse only confirmed pairs", "$& (--only-confirmed)"));
  d3.select("#warnings").selectAll("li").data(overview.warnings).join("li").text(unbroken);
  d3.select("#options").text(overview.options);
}

function showRuns() {
  const judged = overview.inputs.filter((input) => input.statuses.length > 0 && !isWholeBase(input));
  const shown = STATUSES.filter((status, i) => judged.some((input) => input.statuses[i].bursts > 0));
  const ofJudged = (draw) => (cell, input) => judged.includes(input) && draw(cell, input);
  fillTable(d3.select("#runs table"), [
    { title: "Run", text: (input) => input.run },
    { title: "Trace and counters", kind: "file", draw: drawTrace },
    ...(IS_ONE_RUN ? [] : [{ title: "The base's compute time", kind: "shares", draw: ofJudged(drawStatusBar) }]),
    ...shown.map((status) => ({
      title: status.name,
      kind: `number ${status.name}`,
      draw: ofJudged((cell, input) => drawStatus(cell, input, status)),
    })),
  ], overview.inputs);
  const legend = d3.select("#runs .legend");
  const differs = overview.inputs.some(({ match }) => match?.differing.bursts > 0);
  const named = STATUSES.filter((status) => shown.includes(status) || (status === DIFFERS && differs));
  appendTerms(legend, named.map(({ name, meaning }) => [name, meaning])).select("dt")
    .each((term, i, terms) => appendSwatch(d3.select(terms[i]), named[i]).lower());
  const chips = [
    ["shared", "an earlier run gives it"],
    ["shared anchor", "an anchor: it checked the pairs"],
    ["unfused", "it reached no burst"],
  ].filter(([kind]) => document.querySelector(`#runs td [class="chip ${kind}"]`));
  appendTerms(legend, chips).select("dt").attr("class", ([kind]) => `sample ${kind}`).text("counter");
  const stages = new Set(overview.inputs.flatMap(({ match }) => match?.stages ?? []).map(({ stage }) => stage));
  appendTerms(d3.select("#words dl"), [...stages].map((stage) => [`evidence: ${stage}`, STAGES[stage]]));
}

function drawStatus(cell, input, status) {
  const amountOf = (wanted) => input.statuses[STATUSES.indexOf(wanted)];
  const remark = (text) => cell.append("div").attr("class", "small").text(text);
  cell.append("div").text(percent(timeShare(amountOf(status))));
  remark(plural(amountOf(status).bursts, "burst"));
  if (!input.match) return;
  if (status === CONFIRMED && amountOf(status).bursts > 0) {
    remark(`${percent(Math.max(0.01, input.match.expectedWrongPercent))} expected wrong`);
  }
  // The divergences list pairs that differ, even if their values were replaced or withheld.
  const hidden = timeShare(input.match.differing) - timeShare(amountOf(DIFFERS));
  if (hidden > 0 && status === (amountOf(ESTIMATED).bursts > 0 ? ESTIMATED : UNMATCHED)) {
    remark(`${percent(hidden)} differs, ${status === ESTIMATED ? "replaced" : "not fused"}`);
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

function drawTrace(cell, input) {
  const anchors = input.match?.anchors ?? [];
  let role = anchors.length > 0 ? "" : "no anchor";
  if (!input.match) role = input.run === overview.baseRun ? "the base" : "merged earlier";
  cell.append("div").text(`${input.name} `).append("span").attr("class", "small").text(role);
  const chip = (name, kind) => cell.append("span").attr("class", `chip ${kind}`.trim()).text(name);
  for (const name of input.gives) chip(name, overview.unfused.includes(name) ? "unfused" : "");
  for (const name of input.shares) chip(name, anchors.includes(name) ? "shared anchor" : "shared");
}

function drawStatusBar(cell, input) {
  appendBar(cell, input.statuses.map((amount, i) => [STATUSES[i].colour, timeShare(amount)]));
  if (!input.match) return;
  const { stages, total } = input.match;
  const paired = share(d3.sum(stages, (stage) => stage.inRun.computeNs), total.computeNs);
  const evidence = stages.map(({ stage, inBase }) => `${stage}\u00a0${percent(timeShare(inBase))}`);
  if (stages.length > 0) cell.append("div").attr("class", "small").text(`evidence: ${evidence.join(", ")}`);
  cell.append("div").attr("class", "small").text(`${percent(paired)} of its own time paired`);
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
