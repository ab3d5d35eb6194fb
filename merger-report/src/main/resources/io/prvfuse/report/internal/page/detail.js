// One thread: the base above each other run, with a band for each pair.

class DetailView {
  static LANE = 16;
  static TOP = 10;
  static MOST_STRETCH = 2;
  static BANDS = 46;
  static BLOCK = 2 * DetailView.LANE + DetailView.BANDS + 36;

  constructor(onChoice) {
    this.threads = joinMovedPairs(data.details.threads.map(unpackThread));
    this.root = d3.select("#detail").attr("hidden", this.threads.length === 0 || null);
    this.plot = this.root.select(".plot");
    this.root.select("select").on("change", (event) => onChoice(Number(event.target.value)))
      .selectAll("option").data(this.threads).join("option")
      .attr("value", (thread) => thread.index)
      .text((thread) => `${THREAD_WORD} ${threadName(thread.id)}`);
    this.root.selectAll(".of-pairs").attr("hidden", !this.threads[0]?.blocks.length || null);
    this.plot.select("svg").on("pointermove", (event) => this.hover(event))
      .on("pointerleave", tooltip.hide);
  }

  /** Shows the kept thread that is nearest to an index into all threads. */
  choose(index) {
    this.thread = d3.least(this.threads, (thread) => Math.abs(thread.index - index));
    if (!this.thread) return;
    this.root.select("select").property("value", this.thread.index);
    const { total, keptNs, base } = this.thread;
    const bursts = base.length === total.bursts
      ? `all ${plural(total.bursts, "burst")}`
      : `the ${count(base.length)} longest of ${count(total.bursts)} bursts, ` +
        `${percent(share(keptNs, total.computeNs))} of its compute time`;
    const threads = this.threads.length < overview.threads
      ? `; the report keeps ${this.threads.length} ${THREAD_WORD}s, the worst matched ones`
      : "";
    this.root.select(".kept").text(bursts + threads);
  }

  /** The bursts of one of all threads, if the page keeps every one of them. */
  allBurstsOf(index) {
    const thread = this.threads.find((kept) => kept.index === index);
    return thread && thread.base.length === thread.total.bursts ? thread.base : null;
  }

  /** Draws one run, or all for run 0, on the timeline's scale, and marks the pinned burst. */
  draw(x, run, pinned) {
    if (!this.thread) return;
    const { LANE, BANDS, BLOCK, TOP } = DetailView;
    const { base, blocks } = this.thread;
    const ofRun = blocks.filter((block) => block.run === run);
    const shown = ofRun.length > 0 ? ofRun : blocks;
    const { context, layer } = clearPlot(this.plot, shown.length * BLOCK || TOP + LANE + 4);
    const pinnedBase = pinned?.run === null ? pinned : pinned?.link?.base;
    const marked = [pinned, pinnedBase, ...(pinnedBase?.links.map((link) => link.pair) ?? [])];
    this.lanes = [];
    const addLane = (label, bursts, scale, top, run, statusOf) => {
      this.lanes.push({ bursts, x: scale, top, run, statusOf });
      DetailView.drawLane(context, bursts, scale, top, statusOf);
      const mark = bursts.find((burst) => marked.includes(burst));
      if (mark) appendMark(layer, scale, mark, top, LANE).classed("pinned", mark === pinned);
      return appendLabel(layer, PLOT_LEFT - 8, top + LANE / 2, label);
    };
    if (shown.length === 0) addLane("base", base, x, TOP, null, (burst) => burst.status);
    shown.forEach((block, i) => {
      const top = i * BLOCK + TOP;
      const below = top + LANE + BANDS;
      const visible = block.links.filter(({ base }) => base.end >= x.domain()[0] && base.begin <= x.domain()[1]);
      const otherX = DetailView.scaleUnder(x, visible, block, pinned, pinnedBase);
      DetailView.drawBands(context, visible, x, otherX, top + LANE, below);
      addLane("base", base, x, top, block.run, (burst) => block.links[burst.index].status);
      addLane(`run ${block.run}`, block.lane, otherX, below, block.run, (burst) => burst.status)
        .attr("class", "title");
      layer.append("g").attr("class", "clock").attr("transform", `translate(0,${below + LANE + 1})`)
        .call(timeAxis(d3.axisBottom, otherX));
    });
  }

  /**
   * The other run's scale, which puts the visible bursts' pairs under them. Where none has a pair,
   * the nearest pairs on both sides place it. The pinned burst's pair is always in view.
   */
  static scaleUnder(x, visible, block, pinned, pinnedBase) {
    const pairs = localPairs(visible);
    const [ours, theirs] = [0, 1].map((side) =>
      [d3.min(pairs, (pair) => pair[side].begin), d3.max(pairs, (pair) => pair[side].end)]);
    // Stretched without limit, a much shorter pair would look as long as its burst.
    const length = Math.max(theirs[1] - theirs[0], (ours[1] - ours[0]) / DetailView.MOST_STRETCH);
    const clock = ours[1] > ours[0]
      ? d3.scaleLinear(ours, [d3.mean(theirs) - length / 2, d3.mean(theirs) + length / 2])
      : clockBetween(localPairs(block.links), d3.mean(x.domain()));
    const domain = x.domain().map((ns) => clock(ns));
    // A twin that the user went to has no pair on this thread to bring it into view.
    const twin = pinned?.viewedAt === x.domain().join() && block.lane.includes(pinned) && [pinned, pinned];
    const [above, wanted] = pairs.find(([base]) => base === pinnedBase) ?? (twin || []);
    const isLost = wanted && (wanted.end < domain[0] || wanted.begin > domain[1]);
    const middle = (burst) => (burst.begin + burst.end) / 2;
    const place = () => (above === wanted ? d3.mean(domain) : clock(d3.median([...x.domain(), middle(above)])));
    const shift = isLost ? middle(wanted) - place() : 0;
    return x.copy().domain(domain.map((ns) => ns + shift));
  }

  static drawLane(context, bursts, x, top, statusOf) {
    context.fillStyle = WASH;
    context.fillRect(x.range()[0], top, x.range()[1] - x.range()[0], DetailView.LANE);
    for (const burst of bursts) {
      const [left, right] = [Math.max(0, x(burst.begin)), Math.min(x.range()[1], x(burst.end))];
      if (right < left) continue;
      // A burst has no status if its pair is on a thread that the page does not keep.
      context.fillStyle = statusOf(burst)?.colour ?? "#d5dbe1";
      // A hairline keeps wide neighbours apart.
      context.fillRect(left, top, right - left > 4 ? right - left - 0.7 : right - left, DetailView.LANE);
    }
  }

  static drawBands(context, links, x, otherX, top, bottom) {
    for (const { base, pair, isMoved, status } of links.filter((link) => link.pair)) {
      const [left, right] = [x(base.begin), x(base.end)];
      context.beginPath();
      context.moveTo(left, top);
      context.lineTo(right, top);
      if (isMoved) {
        context.lineTo((left + right) / 2, top + 12);
      } else {
        context.lineTo(otherX(pair.end), bottom);
        context.lineTo(otherX(pair.begin), bottom);
      }
      context.closePath();
      context.fillStyle = `${status.colour}48`;
      context.fill();
      if (right - left > 3) {
        context.strokeStyle = `${status.colour}90`;
        context.lineWidth = 0.6;
        context.stroke();
      }
    }
  }

  /** The burst under the pointer and its lane, or nothing. */
  at(event) {
    const { LANE, BANDS } = DetailView;
    const [px, py] = d3.pointer(event);
    const gap = (lane) => Math.abs(py - lane.top - LANE / 2);
    const lane = d3.least(this.lanes, gap);
    if (gap(lane) > (LANE + BANDS) / 2 || px < lane.x.range()[0] || px > lane.x.range()[1]) return null;
    const distance = (burst) => Math.max(0, lane.x(burst.begin) - px, px - lane.x(burst.end));
    const burst = d3.least(lane.bursts, distance);
    return burst && distance(burst) <= 3 ? { burst, lane } : null;
  }

  hover(event) {
    const { burst, lane } = this.at(event) ?? {};
    if (!burst) return tooltip.hide();
    const link = burst.link ?? burst.links?.find(({ run }) => run === lane.run);
    const status = lane.statusOf(burst);
    const line = (side) => `${side.run === null ? "Base" : `Run ${side.run}`}: ` +
      `${time(side.end - side.begin)} at ${whenItRan(side)}` +
      (link?.isMoved ? `, on ${THREAD_WORD} ${threadName(side.id)}` : "");
    tooltip.show(event, [
      callName(burst.next) ? `Burst up to ${callName(burst.next)}` : "Burst",
      status
        ? [status, status.name + (link?.stage ? `; evidence: ${link.stage}` : "")]
        : "Its pair is on another thread of the base",
      link?.difference && `The anchor differs by ${percent(link.difference)}`,
      ...(link ? [link.base, link.pair] : [burst]).filter(Boolean).map(line),
      "Click for its counters",
    ]);
  }
}
