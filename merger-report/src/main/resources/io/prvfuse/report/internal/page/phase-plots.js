// The phases over time, under the timeline and with its zoom, and by any two of their rates.

const FADED = 0.12;

class PhaseLanes {
  static TOP = 4;
  static FULL_CELL = 15;

  constructor(timeline) {
    this.root = d3.select("#phase-lanes").attr("hidden", null);
    this.plot = this.root.select(".plot");
    this.lanes = data.phases.lanes.map((lane) => ({ ...lane, cells: TimelineView.decode(lane.cells) }));
    this.pitch = Math.max(7, Math.min(22, Math.floor(160 / this.lanes.length)));
    for (const { phase } of data.phases.table) {
      tooltip.attach(appendPhaseButton(this.root.select(".chips"), phase), phaseLines);
    }
    const some = this.lanes.length < overview.threads
      ? ` These are ${this.lanes.length} of the ${plural(overview.threads, THREAD_WORD)}.` : "";
    this.root.select("p").text(`Each stretch of up to ${time(d3.max(this.lanes, (lane) => lane.cellNs))} ` +
      `has the colour of the phase with most of its compute time.${some}`);
    timeline.addGestures(this.plot, (event) => phaseChoice.toggle(this.phaseAt(event)?.number ?? null));
    this.plot.select("svg").on("pointerleave", tooltip.hide).on("pointermove", (event) => {
      const phase = this.phaseAt(event);
      if (phase) tooltip.show(event, phaseLines(phase));
      else tooltip.hide();
    });
    phaseChoice.listeners.push(() => this.draw(this.x));
  }

  draw(x) {
    this.x = x;
    const [left, right] = x.range();
    const height = this.pitch - (this.pitch > 12 ? 3 : 1);
    const { context, layer } = clearPlot(this.plot, 2 * PhaseLanes.TOP + this.lanes.length * this.pitch);
    this.lanes.forEach((lane, i) => {
      const top = PhaseLanes.TOP + i * this.pitch;
      context.globalAlpha = 1;
      context.fillStyle = WASH;
      context.fillRect(left, top, right - left, height);
      for (let px = left; px < right; px++) {
        let y = top + height;
        this.sharesAt(lane, px).forEach((part, number) => {
          context.globalAlpha = phaseChoice.fades(number) ? FADED : 1;
          context.fillStyle = PHASE_COLOURS[number];
          context.fillRect(px, y - part * height, 1, part * height);
          y -= part * height;
        });
      }
      if (this.pitch >= 12 || i % 2 === 0) appendLabel(layer, left - 10, top + height / 2, threadName(lane.thread));
    });
  }

  /** Each phase's fraction of the time under a pixel. A phase that is absent leaves a hole. */
  sharesAt({ beginNs, cellNs, cells }, px) {
    const [from, to] = [px, px + 1].map((edge) => (this.x.invert(edge) - beginNs) / cellNs);
    const shares = [];
    for (let cell = Math.max(0, Math.floor(from)); cell < Math.min(to, cells.length); cell++) {
      const overlap = Math.min(to, cell + 1) - Math.max(from, cell);
      const [number, fill] = [cells[cell] >> 4, (cells[cell] & 15) / PhaseLanes.FULL_CELL];
      if (fill > 0) shares[number] = (shares[number] ?? 0) + (fill * overlap) / (to - from);
    }
    return shares;
  }

  phaseAt(event) {
    const [px, y] = d3.pointer(event).map(Math.floor);
    const lane = this.lanes[Math.floor((y - PhaseLanes.TOP) / this.pitch)];
    const [left, right] = this.x.range();
    return lane && px >= left && px < right ? phaseOf(d3.maxIndex(this.sharesAt(lane, px))) : undefined;
  }
}

class PhaseScatter {
  static HEIGHT = 380;

  constructor(figure) {
    this.figure = figure;
    const { rates, dots } = data.phases.scatter;
    this.dots = d3.sort(dots, (dot) => -dot.share);
    this.axes = [
      ...rates.map((name, i) => ({ name, of: (dot) => dot.rates[i] })),
      { name: "Compute time of the burst, in µs", of: (dot) => dot.usefulNs / 1e3 },
    ];
    figure.selectAll("select").selectAll("option").data(this.axes).join("option").text((axis) => axis.name);
    // The top phase's traits name the rate that tells most about it.
    const traits = data.phases.table[0].phase.traits;
    const telling = rates.findIndex((name, i) => i > 0 && traits.includes(name.replace(/ per .*/, "")));
    figure.select(".x").property("selectedIndex", Math.max(1, telling));
    figure.selectAll("select, input").on("change", () => this.draw());
    addEventListener("resize", () => this.draw());
    phaseChoice.listeners.push(() => this.fade());
    this.draw();
  }

  draw() {
    const { HEIGHT } = PhaseScatter;
    const [across, up] = [".x", ".y"].map((axis) => this.axes[this.figure.select(axis).property("selectedIndex")]);
    const logarithmic = this.figure.select("input").property("checked");
    const fits = (value) => value !== null && (!logarithmic || value > 0);
    const dots = this.dots.filter((dot) => fits(across.of(dot)) && fits(up.of(dot)));
    const svg = this.figure.select("svg").attr("height", HEIGHT);
    svg.selectChildren().remove();
    const scale = (axis, range) => (logarithmic
      ? d3.scaleLog([(d3.min(dots, axis.of) ?? 1) / 1.2, (d3.max(dots, axis.of) ?? 1) * 1.2], range)
      : d3.scaleLinear([0, 1.04 * d3.max(dots, axis.of) || 1], range));
    const x = scale(across, [60, svg.node().clientWidth - 16]);
    const y = scale(up, [HEIGHT - 38, 12]);
    appendAxes(svg, x, y, across.name, up.name, (...axes) => axes.forEach((axis) => axis.ticks(6, ",~r")));
    const allShare = d3.sum(this.dots, (dot) => dot.share);
    const circles = svg.append("g").selectAll("circle").data(dots).join("circle")
      .attr("cx", (dot) => x(across.of(dot))).attr("cy", (dot) => y(up.of(dot)))
      .attr("r", (dot) => Math.min(16, Math.max(2.5, 80 * Math.sqrt(dot.share / allShare))))
      .attr("fill", (dot) => PHASE_COLOURS[dot.phase])
      .on("click", (event, dot) => phaseChoice.toggle(dot.phase));
    tooltip.attach(circles, (dot) => [
      ...phaseLines(phaseOf(dot.phase)).slice(0, 2),
      `A burst of ${time(dot.usefulNs)} at ${time(dot.beginNs)}`,
      ...[up, across].map((axis) => `${axis.name}: ${quantity(axis.of(dot))}`),
    ]);
    const leftOut = this.dots.length - dots.length;
    this.figure.select(".dots").text(
      `A sample of ${plural(dots.length, "burst")}, with measured values only. A larger dot stands for more time.` +
      (leftOut ? ` ${count(leftOut)} more lack one of these rates${logarithmic ? ", or have it at 0" : ""}.` : ""));
    this.fade();
  }

  fade() {
    this.figure.selectAll("circle").attr("opacity", (dot) => (phaseChoice.fades(dot.phase) ? FADED / 2 : 0.7));
  }
}
