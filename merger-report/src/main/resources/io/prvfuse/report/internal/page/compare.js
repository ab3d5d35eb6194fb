// Versions of a program: their efficiencies, their time, and what each gained or lost.

const [reference, ...others] = data.versions;
const IS_SCALING = others.some((version) => version.threads !== reference.threads);
const SCALING = data.weakScaling ? "weak" : "strong";
const [GAINED, LOST] = ["#56b4e9", "#e69f00"];
const WAITING_COLOURS = { "load imbalance": "#8d969f", communication: "#3f4852" };
const OTHERS = { title: "other groups", colour: "#e4e9ee" };

// The column, its title, and its depth in the model.
const FACTORS = [
  ["global_efficiency", "Global efficiency", 0],
  ["parallel_efficiency", "Parallel efficiency", 1],
  ["load_balance", "Load balance", 2],
  ["communication_efficiency", "Communication efficiency", 2],
  ["mpi_parallel_efficiency", "or: MPI", 2],
  ["openmp_parallel_efficiency", "and OpenMP", 2],
  ["computation_scaling", "Computation scaling", 1],
  ["instruction_scaling", "Instruction scaling", 2],
  ["ipc_scaling", "IPC scaling", 2],
  ["frequency_scaling", "Frequency scaling", 2],
];

const groupKey = (change) => JSON.stringify(change.group);
const functionColour = d3.scaleOrdinal(PHASE_COLOURS.slice(1));

/** The title, detail and colour of a phase, a function or a cause of waiting. */
function describe(change) {
  const { group } = change;
  if (typeof group === "string") return { title: group, colour: WAITING_COLOURS[group] };
  if ("traits" in group) {
    const title = group.number ? `Phase ${group.number}` : "No phase";
    return { title, place: group.place.replace(" -> ", " → "), detail: group.traits, colour: PHASE_COLOURS[group.number] };
  }
  const ends = [group.previousCaller || group.previousCall, group.nextCaller || group.nextCall];
  return { title: ends.filter(Boolean).join(" → ") || "no calls", colour: functionColour(groupKey(change)) };
}

function showHeadline() {
  const last = data.versions.at(-1);
  const growth = d3.format(".3~r")(last.threads / reference.threads);
  d3.select("#headline").text(
    `From ${reference.name} to ${last.name}, the time goes from ${time(reference.elapsedNs)} to ${time(last.elapsedNs)}: ` +
    `a speedup of ${last.factors.speedup.toFixed(2)}` +
    (IS_SCALING ? ` on ${growth} times the threads, under ${SCALING} scaling.` : "."));
  d3.select("#warnings").selectAll("li").data(data.notes).join("li").text((note) => note);
}

function showFactors() {
  const shade = d3.scaleLinear([0.3, 0.85, 1, 1.3], ["#f0b54d", "#fff", "#fff", "#a6d6f3"]).clamp(true);
  const isHybrid = data.versions.some(({ factors }) => factors.mpi_parallel_efficiency !== null);
  const rows = [
    { title: "Ranks", text: (version) => count(version.ranks) },
    { title: "Threads", text: (version) => count(version.threads) },
    { title: "Elapsed time", text: (version) => time(version.elapsedNs) },
    { title: "Speedup", text: (version) => version.factors.speedup.toFixed(2) },
    ...FACTORS.filter(([key]) => isHybrid || !key.endsWith("_parallel_efficiency")).map(([key, title, level]) =>
      ({ key, title, level, text: ({ factors }) => factors[key]?.toFixed(2) ?? "n/a" })),
  ];
  fillTable(d3.select("#factors table"), [
    { title: "", draw: (cell, row) => cell.append("span").attr("class", `level-${row.level ?? 0}`).text(row.title) },
    ...data.versions.map((version) => ({
      title: version.name,
      kind: "number",
      draw: (cell, row) => cell.text(row.text(version)).style("background", shade(version.factors[row.key] ?? 1)),
    })),
  ], rows);
}

function showTime() {
  const root = d3.select("#time");
  const stretch = (version) => (data.weakScaling ? 1 : version.threads / reference.threads);
  const widest = d3.max(data.versions, (version) => version.elapsedNs * stretch(version));
  const order = d3.sort(d3.union(data.versions.flatMap(({ changes }) => changes.map(groupKey))),
    (key) => JSON.parse(key).number || Infinity);
  const partsOf = (version) => {
    const groups = d3.sort(version.changes, (change) => order.indexOf(groupKey(change)));
    const part = (change) => ({ ...describe(change), ns: change.versionNs });
    const restNs = version.elapsedNs - d3.sum([...groups, ...version.waiting], (change) => change.versionNs);
    const rest = restNs > version.elapsedNs / 1000 ? [{ ...OTHERS, ns: restNs }] : [];
    return [...groups.map(part), ...rest, ...version.waiting.map(part)].filter(({ ns }) => ns > 0);
  };
  root.select(".lead").text(`The ${IS_SCALING && !data.weakScaling ? "time of all threads" : "mean time of a thread"}, computing and then waiting.` +
    (IS_SCALING ? ` Under perfect ${SCALING} scaling, all bars would be as long as the first.` : ""));
  fillTable(root.select("table"), [
    { title: "Version", text: (version) => version.name },
    {
      title: "",
      draw(cell, version) {
        const parts = partsOf(version);
        appendBar(cell, parts.map(({ colour, ns }) => [colour, share(ns * stretch(version), widest)]));
        tooltip.attach(cell.selectAll(".bar div").data(parts), (part) =>
          [[part, `${part.title}: ${time(part.ns)}`], part.place, part.detail]);
      },
    },
    { title: "Elapsed", kind: "number", text: (version) => time(version.elapsedNs) },
  ], data.versions);
  const named = d3.group(data.versions.flatMap(partsOf), (part) => part.title);
  for (const [title, [part]] of named) {
    const entry = root.select(".legend").append("div");
    appendSwatch(entry, part);
    entry.append("dt").text(title);
  }
}

function showChanges(version) {
  const root = d3.select("#changes").append("section").attr("class", "changes");
  root.append("h2").text(`From ${reference.name} to ${version.name}`);
  root.append("p").attr("class", "note").text("The mean time of a thread, by how much was gained or lost" +
    (version.threads === reference.threads ? "." : ` against perfect ${SCALING} scaling.`) +
    (version.groups > version.changes.length ? ` These are ${version.changes.length} of ${count(version.groups)} groups.` : ""));
  const changes = d3.sort([...version.waiting, ...version.changes], (change) => -Math.abs(change.lostNs));
  const largest = Math.abs(changes[0].lostNs);
  const calls = ({ name, lostNs, elapsedNs }) => Object.keys(lostNs).length > 0 && `${name}: ` +
    Object.entries(lostNs).slice(0, 3).map(([call, ns]) => `${call} ${percent(share(ns, elapsedNs))}`).join(", ");
  const rate = ({ metric, reference: before, version: after, estimated }) =>
    `${metric} ${quantity(before)} → ${quantity(after)}${estimated ? " (estimated)" : ""}`;
  const timeOrNone = (ns) => (ns > 0 ? time(ns) : "none");
  fillTable(root.append("div").attr("class", "wide").append("table"), [
    {
      title: "Group",
      kind: "place",
      draw(cell, change) {
        const { title, place, detail, colour } = describe(change);
        appendSwatch(cell, { colour });
        cell.append("span").text([title, place].filter(Boolean).join(": "));
        cell.append("div").attr("class", "small").text(detail);
      },
    },
    { title: "Before", kind: "number", text: (change) => timeOrNone(change.referenceNs) },
    ...(version.threads === reference.threads || data.weakScaling ? []
      : [{ title: "Ideally", kind: "number", text: (change) => timeOrNone(change.versionNs - change.lostNs) }]),
    { title: "After", kind: "number", text: (change) => timeOrNone(change.versionNs) },
    {
      title: "Change",
      kind: "number",
      draw(cell, { lostNs }) {
        cell.text(lostNs === 0 ? "unchanged" : `${lostNs > 0 ? "lost" : "gained"} ${time(Math.abs(lostNs))}`);
        cell.append("div").attr("class", "change minor").append("div")
          .style(lostNs > 0 ? "left" : "right", "50%").style("width", `${share(Math.abs(lostNs), largest) / 2}%`)
          .style("background", lostNs > 0 ? LOST : GAINED);
      },
    },
    {
      title: "What changed most",
      kind: "rates",
      draw(cell, change) {
        const lines = change.group === "communication" ? [reference, version].map(calls) : change.metrics.map(rate);
        cell.selectAll("div").data(lines.filter(Boolean)).join("div").text((line) => line);
      },
    },
  ], changes);
}

showHeadline();
showFactors();
showTime();
others.forEach(showChanges);
