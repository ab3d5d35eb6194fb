// One thread: the base above each other run, with a band for each pair.

class DetailView {
  static LANE = 16;
  static BANDS = 46;
  static BLOCK = 2 * DetailView.LANE + DetailView.BANDS + 32;

  constructor(onChoice) {
    this.threads = data.details.threads;
    this.root = d3.select("#detail").attr("hidden", this.threads.length === 0 || null);
    this.plot = this.root.select(".plot");
    this.root.select("select").on("change", (event) => onChoice(Number(event.target.value)))
      .selectAll("option").data(this.threads).join("option")
      .attr("value", (thread) => thread.index)
      .text((thread) => `${THREAD_WORD} ${threadName(thread.id)}`);
    this.plot.select("svg").on("pointermove", (event) => this.hover(event))
      .on("pointerleave", tooltip.hide);
  }

  static unpack(lane) {
    let now = 0;
    return lane.gapNs.map((gap, i) => {
      const begin = now + gap;
      now = begin + lane.durationNs[i];
      return { begin, end: now, call: data.details.calls[lane.call[i]] };
    });
  }

  /** Shows the kept thread that is nearest to an index into all threads. */
  choose(index) {
    this.thread = d3.least(this.threads, (thread) => Math.abs(thread.index - index));
    if (!this.thread) return;
    this.root.select("select").property("value", this.thread.index);
    this.blocks = this.thread.runs.map((pairs) => this.link(pairs));
    const { total, keptNs, base } = this.thread;
    const bursts = base.call.length === total.bursts
      ? `all ${plural(total.bursts, "burst")}`
      : `the ${count(base.call.length)} longest of ${count(total.bursts)} bursts, ` +
        `${percent(share(keptNs, total.computeNs))} of its compute time`;
    const threads = this.threads.length < overview.threads
      ? `; the report keeps ${this.threads.length} ${THREAD_WORD}s, each the worst of its neighbours`
      : "";
    this.root.select(".kept").text(bursts + threads);
  }

  link(pairs) {
    const base = DetailView.unpack(this.thread.base);
    const lane = DetailView.unpack(pairs.lane);
    for (const i of pairs.leftOver) lane[i].status = UNMATCHED;
    base.forEach((burst, i) => {
      burst.status = STATUSES[pairs.status[i] - 1];
      burst.stage = data.details.stages[pairs.stage[i]];
      burst.difference = pairs.differencePermille[i] / 10;
      burst.otherTask = Math.max(0, -1 - pairs.source[i]);
      burst.pair = lane[pairs.source[i]];
      if (burst.pair) Object.assign(burst.pair, { pair: burst, status: burst.status });
    });
    return { run: pairs.run, base, lane };
  }

  /** Draws one run, or all for run 0, on the timeline's scale. */
  draw(x, run) {
    if (!this.thread) return;
    const { LANE, BANDS, BLOCK } = DetailView;
    const ofRun = this.blocks.filter((block) => block.run === run);
    this.shown = ofRun.length > 0 ? ofRun : this.blocks;
    this.x = x;
    const { context, layer } = clearPlot(this.plot, this.shown.length * BLOCK - 6);
    this.shown.forEach((block, i) => {
      const top = i * BLOCK + 4;
      const below = top + LANE + BANDS;
      const visible = block.base.filter(({ begin, end }) => end >= x.domain()[0] && begin <= x.domain()[1]);
      block.x = DetailView.scaleUnder(x, visible);
      this.drawBands(context, visible, block.x, top + LANE, below);
      DetailView.drawLane(context, visible, x, top);
      DetailView.drawLane(context, block.lane, block.x, below);
      appendLabel(layer, PLOT_LEFT - 8, top + LANE / 2, "base");
      appendLabel(layer, PLOT_LEFT - 8, below + LANE / 2, `run ${block.run}`).attr("class", "title");
      layer.append("g").attr("transform", `translate(0,${below + LANE + 1})`)
        .call(timeAxis(d3.axisBottom, block.x));
    });
  }

  /** The other run's scale that puts the visible bursts' pairs under them. */
  static scaleUnder(x, visible) {
    const paired = visible.filter((burst) => burst.pair);
    const ours = [d3.min(paired, (b) => b.begin), d3.max(paired, (b) => b.end)];
    const theirs = [d3.min(paired, (b) => b.pair.begin), d3.max(paired, (b) => b.pair.end)];
    if (!(ours[1] > ours[0] && theirs[1] > theirs[0])) return x;
    return x.copy().domain(x.domain().map(d3.scaleLinear(ours, theirs)));
  }

  static drawLane(context, bursts, x, top) {
    context.fillStyle = WASH;
    context.fillRect(x.range()[0], top, x.range()[1] - x.range()[0], DetailView.LANE);
    for (const burst of bursts) {
      const [left, right] = [Math.max(0, x(burst.begin)), Math.min(x.range()[1], x(burst.end))];
      if (right < left) continue;
      // A hairline keeps wide neighbours apart; a burst with no status has its pair elsewhere.
      context.fillStyle = burst.status?.colour ?? "#d5dbe1";
      context.fillRect(left, top, right - left > 4 ? right - left - 0.7 : right - left, DetailView.LANE);
    }
  }

  drawBands(context, bursts, otherX, top, bottom) {
    const x = this.x;
    for (const burst of bursts) {
      const [left, right] = [x(burst.begin), x(burst.end)];
      context.beginPath();
      if (burst.pair) {
        context.moveTo(left, top);
        context.lineTo(right, top);
        context.lineTo(otherX(burst.pair.end), bottom);
        context.lineTo(otherX(burst.pair.begin), bottom);
        context.closePath();
      } else if (burst.otherTask) {
        context.moveTo(left, top);
        context.lineTo(right, top);
        context.lineTo((left + right) / 2, top + 12);
        context.closePath();
      }
      context.fillStyle = `${burst.status.colour}48`;
      context.fill();
      if (right - left > 3) {
        context.strokeStyle = `${burst.status.colour}90`;
        context.lineWidth = 0.6;
        context.stroke();
      }
    }
  }

  hover(event) {
    const { LANE, BANDS, BLOCK } = DetailView;
    const [px, py] = d3.pointer(event);
    const block = this.shown[Math.floor(py / BLOCK)];
    if (!block || px < this.x.range()[0] || px > this.x.range()[1]) return tooltip.hide();
    const inBase = py % BLOCK < LANE + BANDS / 2;
    const x = inBase ? this.x : block.x;
    const distance = (burst) => Math.max(0, x(burst.begin) - px, px - x(burst.end));
    const burst = d3.least(inBase ? block.base : block.lane, distance);
    if (!burst || distance(burst) > 3) return tooltip.hide();
    const [ours, theirs] = inBase ? [burst, burst.pair] : [burst.pair, burst];
    const span = ({ begin, end }) => `${time(end - begin)} at ${time(begin, Math.max(1, end - begin) / 2)}`;
    tooltip.show(event, [
      callName(burst.call) ? `Burst up to ${callName(burst.call)}` : "Burst",
      burst.status
        ? [burst.status, burst.status.name + (ours?.stage ? `; evidence: ${ours.stage}` : "")]
        : "Its pair is on another thread of the base",
      ours?.difference && `The anchor differs by ${percent(ours.difference)}`,
      ours && `Base: ${span(ours)}`,
      theirs && `Run ${block.run}: ${span(theirs)}`,
      ours?.otherTask && `Run ${block.run} did this work on rank ${ours.otherTask}`,
    ]);
  }
}
