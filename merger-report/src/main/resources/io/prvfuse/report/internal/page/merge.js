// What the parts of a merge's report share.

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

const timeShare = (amount, whole = overview.total) => share(amount.computeNs, whole.computeNs);

/** "3", or "3.2" for a thread of a rank, or Paraver's "1.3.2" where there are applications. */
function threadName(id) {
  if (data.timeline.rows.some((row) => row.last.application > 1)) {
    return `${id.application}.${id.task}.${id.thread}`;
  }
  return overview.threads > overview.ranks ? `${id.task}.${id.thread}` : `${id.task}`;
}
const THREAD_WORD = overview.threads > overview.ranks ? "thread" : "rank";

function showWindow() {
  if (!data.window) return;
  const { fromNs, toNs } = data.window;
  const end = toNs > Number.MAX_SAFE_INTEGER ? "the end" : time(toNs);
  d3.select("#window").attr("hidden", null).text(
    "The efficiencies, phases, shared counters, regions and nodes are those of the bursts that begin " +
    `between ${time(fromNs)} and ${end}. The verdict, the statuses and the divergences are those of the whole runs.`);
}
