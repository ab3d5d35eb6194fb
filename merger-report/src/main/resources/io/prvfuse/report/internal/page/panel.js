// The pinned burst: its site, and its counters in each run side by side.

class BurstPanel {
  /** The actions are step(by), goTo(burst) and close(). */
  constructor(actions) {
    this.actions = actions;
    this.root = d3.select("#burst");
    this.root.select(".earlier").on("click", () => actions.step(-1));
    this.root.select(".later").on("click", () => actions.step(1));
    this.root.select(".close").on("click", actions.close);
  }

  show(pinned) {
    this.root.attr("hidden", !pinned || null);
    if (!pinned) return;
    const base = pinned.run === null ? pinned : pinned.link?.base;
    const owner = pinned.run === null ? "the base" : `run ${pinned.run}`;
    this.root.select("h3")
      .text(`Burst of ${owner} on ${THREAD_WORD} ${threadName(pinned.id)}, at ${whenItRan(pinned)}`);
    this.root.select(".site").text("").call(appendPlace, pinned);
    const sides = base
      ? [{ title: "Base", burst: base, count: (name) => BurstPanel.measuredByBase(base, name) },
        ...base.links.map((link) => BurstPanel.side(link.run, link.pair, link))]
      : [BurstPanel.side(pinned.run, pinned)];
    const names = new Set([...(base ? data.details.counters : []),
      ...sides.flatMap((side) => data.details.countersOfRun[side.run] ?? [])]);
    const rows = [...this.factRows(pinned, base), ...[...names].map(BurstPanel.counterRow)];
    const isMerge = base && (sides.length > 1 || !IS_ONE_RUN);
    fillTable(this.root.select("table"), [
      { title: "", text: (row) => row.title },
      ...sides.map((side) => ({ title: side.title, kind: "number", draw: (cell, row) => row.draw(cell, side) })),
      isMerge && { title: "In the merge", draw: (cell, row) => row.drawMerged?.(cell, base) },
    ].filter(Boolean), rows);
  }

  scrollIntoView() {
    this.root.node().scrollIntoView({ block: "nearest" });
  }

  static side(run, burst, link) {
    const count = (name) => burst?.counts[data.details.countersOfRun[run].indexOf(name)];
    return { title: `Run ${run}`, run, burst, link, count };
  }

  static measuredByBase(base, name) {
    const counter = data.details.counters.indexOf(name);
    return base.thread.sources[counter]?.origin[base.index] === overview.baseRun ? base.counts[counter] : -1;
  }

  factRows(pinned, base) {
    const fact = (title, text) => ({ title, draw: (cell, { burst }) => burst && cell.text(text(burst)) });
    const status = {
      title: "Status",
      draw(cell, { run, link }) {
        if (!run) return;
        if (!link) return cell.text(pinned.status ? "no pair in the base" : "its pair is not kept here");
        // The column holds what the run measured, so this is the pair's own status.
        cell.append("div").call(appendSwatch, link.verdict).append("span").text(link.verdict.name);
        if (link.stage) cell.append("div").attr("class", "small").text(`evidence: ${link.stage}`);
      },
      drawMerged(cell) {
        for (const { run, status } of base.links.filter((link) => link.status !== link.verdict)) {
          cell.append("div").call(appendSwatch, status).append("span")
            .text(status === ESTIMATED ? `estimated for run ${run}` : `nothing from run ${run}`);
        }
      },
    };
    const where = {
      title: THREAD_WORD === "rank" ? "Rank" : "Thread",
      draw: (cell, { burst }) => {
        if (!burst) return;
        const isElsewhere = threadKey(burst.id) !== threadKey(pinned.id);
        if (!isElsewhere || !burst.thread) return cell.text(threadName(burst.id));
        cell.append("button").attr("class", "link twin")
          .text(`Go to its twin on ${THREAD_WORD} ${threadName(burst.id)}`)
          .on("click", () => this.actions.goTo(burst));
      },
    };
    return [
      ...(base?.links.length === 0 ? [] : [status, where]),
      fact("Start", whenItRan),
      fact("Elapsed time", (burst) => time(burst.end - burst.begin)),
      fact("Compute time", (burst) => time(burst.computeNs)),
    ];
  }

  static counterRow(name) {
    return {
      title: name,
      draw: (cell, side) => side.count(name) >= 0 && cell.text(count(side.count(name))),
      drawMerged: (cell, base) => BurstPanel.drawMerged(cell, base, name),
    };
  }

  static drawMerged(cell, base, name) {
    const counter = data.details.counters.indexOf(name);
    if (counter < 0) return;
    if (base.counts[counter] < 0) return cell.append("span").attr("class", "small").text("missing");
    const { origin, low, high } = base.thread.sources[counter];
    const run = Math.abs(origin[base.index]);
    const isEstimate = origin[base.index] < 0;
    cell.append("span").attr("class", isEstimate ? "value estimate" : "value")
      .text(`${isEstimate ? "~" : ""}${count(base.counts[counter])}`);
    if (!isEstimate && run === overview.baseRun) return;
    const interval = low[base.index] >= 0
      ? `; 90\u00a0%: ${count(low[base.index])} to ${count(high[base.index])}`
      : "";
    cell.append("span").attr("class", "small").text(` ${isEstimate ? "estimated from " : ""}run ${run}${interval}`);
  }
}
