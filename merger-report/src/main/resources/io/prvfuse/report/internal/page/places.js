// The places in the program where bursts are unmatched or do other work.

function showPlaces(timeline) {
  const FIRST_SHOWN = 6;
  const root = d3.select("#places");
  const runs = overview.inputs.filter((input) => input.match);
  const cost = (entry) => entry.unmatched.computeNs + entry.differing.computeNs;
  const entries = runs.flatMap(({ run, match }) => match.places.map((place) => ({ ...place, run })));
  const places = d3.sort(
    d3.group(entries, (entry) => JSON.stringify([entry.previous, entry.next])).values(),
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
  const drawFirst = (cell, place) => {
    const first = d3.least(place, (entry) => entry.firstNs);
    const meanNs = cost(first) / (first.unmatched.bursts + first.differing.bursts);
    cell.append("button").attr("class", "link").attr("title", "Show the first such burst")
      .text(time(first.firstNs))
      .on("click", () => timeline.reveal(first.run, first.thread, first.firstNs, meanNs));
  };
  const columns = [
    { title: "Bursts between these calls", kind: "place", draw: (cell, place) => appendPlace(cell, place[0]) },
    ...runs.map(runColumn),
    { title: "First at", kind: "number", draw: drawFirst },
  ];

  root.attr("hidden", runs.length === 0 || null);
  root.select(".lead").text(places.length > 0
    ? "The costliest first, as shares of the base's compute time."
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
