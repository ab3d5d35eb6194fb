// The places in the program where bursts are unmatched or do other work.

const placeKey = ({ previous, next }) => JSON.stringify([previous, next]);

function showPlaces(timeline) {
  const FIRST_SHOWN = 6;
  const root = d3.select("#places");
  const runs = overview.inputs.filter((input) => input.match);
  const cost = (entry) => entry.unmatched.computeNs + entry.differing.computeNs;
  const entries = runs.flatMap(({ run, match }) => match.places.map((place) => ({ ...place, run })));
  const places = d3.sort(
    d3.group(entries, placeKey).values(),
    (place) => -d3.max(d3.rollup(place, (ofRun) => d3.sum(ofRun, cost), (entry) => entry.run).values()));
  const sum = (place, run, value) => d3.sum(place.filter((entry) => entry.run === run), value);
  const widest = d3.max(runs, ({ run }) => sum(places[0] ?? [], run, cost));

  const runColumn = ({ run, match }) => ({
    title: `Run ${run}`,
    draw(cell, place) {
      if (!place.some((entry) => entry.run === run)) {
        const listedAll = match.places.length === match.placeCount;
        return cell.attr("class", "small").text(listedAll ? "matches" : "not among its costliest");
      }
      const parts = [[DIFFERS, "differing"], [UNMATCHED, "unmatched"]].map(([status, field]) => ({
        status,
        bursts: sum(place, run, (entry) => entry[field].bursts),
        computeNs: sum(place, run, (entry) => entry[field].computeNs),
      })).filter((part) => part.bursts > 0);
      appendBar(cell, parts.map((part) => [part.status.colour, share(part.computeNs, widest)]));
      for (const part of parts) {
        cell.append("div").attr("class", "small")
          .text(`${percent(timeShare(part))} ${part.status.name}, ${plural(part.bursts, "burst")}`);
      }
    },
  });
  const diverging = timeline.detail.threads.flatMap((thread) => thread.blocks).flatMap((block) => block.links)
    .filter((link) => link.verdict === DIFFERS || link.verdict === UNMATCHED);
  const longest = d3.rollup(diverging, (links) => d3.greatest(links, (link) => link.base.computeNs),
    (link) => placeKey(link.base));
  const drawLink = (cell, place) => {
    const button = cell.append("button").attr("class", "link");
    const link = longest.get(placeKey(place[0]));
    if (link) {
      const { computeNs, id, thread, begin } = link.base;
      button.text(`${time(computeNs)} on ${THREAD_WORD} ${threadName(id)}`)
        .on("click", () => timeline.reveal(link.run, thread.index, begin, computeNs));
      return;
    }
    // A large merge keeps only some threads, and this place may have no burst on them.
    const first = d3.least(place, (entry) => entry.firstNs);
    const meanNs = cost(first) / (first.unmatched.bursts + first.differing.bursts);
    button.text(`the first, at ${time(first.firstNs)}`)
      .on("click", () => timeline.reveal(first.run, first.thread, first.firstNs, meanNs));
  };
  const columns = [
    { title: "Bursts between these calls", kind: "place", draw: (cell, place) => appendPlace(cell, place[0]) },
    ...runs.map(runColumn),
    { title: `Longest burst${timeline.detail.threads.length < overview.threads ? " kept" : ""}`, kind: "number", draw: drawLink },
  ];

  root.attr("hidden", runs.length === 0 || null);
  root.select(".lead").text(places.length > 0
    ? "The costliest first, as shares of the base's compute time. These are the statuses of the pairs, " +
      "before any value was estimated or withheld."
    : "None: every burst of the base has a pair, and none is known to do other work.");
  fillTable(root.select("table"), columns, places.slice(0, FIRST_SHOWN));
  root.select(".more").attr("hidden", places.length <= FIRST_SHOWN || null)
    .text(`Show ${places.length - FIRST_SHOWN} more`)
    .on("click", () => {
      fillTable(root.select("table"), columns, places);
      root.select(".more").attr("hidden", true);
      // The button is gone, so the keyboard goes on from the first row that it added.
      root.selectAll("tbody .link").nodes()[FIRST_SHOWN].focus();
    });
}
