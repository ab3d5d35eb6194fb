// All threads over time, by status. It owns the zoom and the pinned burst, which the view of one
// thread follows.

class TimelineView {
  static MOST_BANDS = 48;
  static TOP = 16;
  static FULL_CELL = 255;
  static MOST_OF_THE_TIME = 2 / 3;
  static WIDEST_PLAIN_COLUMN = 4;
  static DOUBLE_CLICK_MS = 400;

  constructor() {
    this.grid = data.timeline;
    this.root = d3.select("#timeline");
    this.plot = this.root.select(".plot");
    const wholeBase = overview.inputs.find(isWholeBase);
    this.grid.views = this.grid.views.filter(({ run }) => run !== wholeBase?.run);
    if (this.grid.views.length === 2 && this.grid.views[0].run === 0) this.grid.views.shift();
    for (const view of this.grid.views) {
      view.cells = view.planes.map(TimelineView.decode);
    }
    this.view = this.grid.views[0];
    this.whole = [this.grid.beginNs, this.grid.beginNs + this.grid.columns * this.grid.columnNs];
    this.detail = new DetailView((thread) => this.choose(thread));
    this.detail.choose(this.worstRow() * this.grid.threadsPerRow);
    this.panel = new BurstPanel({
      step: (by) => this.step(by),
      goTo: (burst) => this.goTo(burst),
      close: () => {
        this.pin(null);
        this.detail.plot.node().focus();
      },
    });
    this.addControls();
    this.addGestures(this.plot, (event) => this.click(event));
    this.addGestures(this.detail.plot, (event) => this.pin(this.detail.at(event)?.burst));
    this.phaseLanes = HAS_PHASES ? new PhaseLanes(this) : null;
    this.rows = [0, this.grid.rows.length];
    this.opening = this.busiestStretch();
    const span = data.window && [Math.max(data.window.fromNs, this.whole[0]), Math.min(data.window.toNs, this.whole[1])];
    this.zoomTo(span ?? this.opening ?? this.whole);
  }

  /** Where a run mostly waits, the short stretch that holds most of its compute time. */
  busiestStretch() {
    const { columns, beginNs, columnNs } = this.grid;
    const busy = new Float64Array(columns + 1);
    for (const cells of this.view.cells) cells.forEach((value, i) => (busy[(i % columns) + 1] += value));
    const before = d3.cumsum(busy);
    const wanted = TimelineView.MOST_OF_THE_TIME * before[columns];
    const endFrom = (first) => d3.bisectLeft(before, before[first] + wanted);
    const length = (first) => (endFrom(first) > columns ? Infinity : endFrom(first) - first);
    const first = d3.least(d3.range(columns), length);
    if (wanted === 0 || length(first) > columns / 4) return null;
    const margin = Math.max(1, length(first) / 4);
    return [first - margin, endFrom(first) + margin].map((column) => beginNs + column * columnNs);
  }

  static decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }

  worstRow() {
    return Math.max(0, d3.maxIndex(this.view.rowNs, (ns) => d3.sum(ns.slice(STATUSES.indexOf(DIFFERS)))));
  }

  addControls() {
    this.root.select(".views").selectAll("button")
      .data(this.grid.views.length > 1 ? this.grid.views : []).join("button")
      .text((view) => (view.run === 0 ? "Worst of all runs" : `Run ${view.run}`))
      .on("click", (event, view) => {
        this.view = view;
        this.draw();
      });
    this.root.select(".reset").on("click", () => this.reset());
    this.plot.select("svg").on("pointermove", (event) => this.hover(event))
      .on("pointerleave", tooltip.hide);
    this.root.selectAll(".plot, #burst").on("keydown", (event) => this.press(event));
    addEventListener("resize", () => this.draw());
  }

  addGestures(plot, onClick) {
    const svg = plot.select("svg");
    const marker = svg.append("rect").attr("height", "100%").attr("fill", "#1c253030");
    const drag = d3.drag().container(svg.node()).clickDistance(3).on("start", (start) => {
      const panning = start.sourceEvent.shiftKey;
      start.on("drag", ({ x, dx }) => {
        tooltip.hide();
        if (panning) this.zoomTo(this.x.range().map((edge) => this.x.invert(edge - dx)));
        else marker.attr("x", Math.min(x, start.x)).attr("width", Math.abs(x - start.x));
      }).on("end", ({ x }) => {
        marker.attr("width", 0);
        if (!panning && Math.abs(x - start.x) > 3) this.zoomTo(d3.extent([start.x, x], this.x.invert));
      });
    });
    // The plain wheel is left to scroll the page.
    const wheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(event.deltaY > 0 ? 1.3 : 1 / 1.3, this.x.invert(d3.pointer(event)[0]));
    };
    // A double click begins as a click, so it takes back what that click chose.
    // The page must not scroll between its two halves either.
    let before;
    let scrolling;
    const click = (event) => {
      if (event.detail > 1) return;
      before = { thread: this.detail.thread, pinned: this.pinned };
      plot.node().focus({ preventScroll: true });
      onClick(event);
      if (this.pinned && this.pinned !== before.pinned) {
        scrolling = setTimeout(() => this.panel.scrollIntoView(), TimelineView.DOUBLE_CLICK_MS);
      }
    };
    const doubleClick = () => {
      clearTimeout(scrolling);
      this.detail.choose(before?.thread?.index);
      this.pin(before?.pinned);
      this.reset();
    };
    svg.call(drag).on("click", click).on("dblclick", doubleClick).on("wheel", wheel, { passive: false });
  }

  press(event) {
    const length = this.span[1] - this.span[0];
    const pan = (by) => this.zoomTo(this.span.map((edge) => edge + by * length));
    const pinnedNs = this.pinned?.run === null && (this.pinned.begin + this.pinned.end) / 2;
    const centre = pinnedNs > this.span[0] && pinnedNs < this.span[1] ? pinnedNs : d3.mean(this.span);
    const { threads, thread } = this.detail;
    const chooseNext = (by) => this.choose((threads[threads.indexOf(thread) + by] ?? thread)?.index);
    const action = {
      "+": () => this.zoomBy(1 / 2, centre),
      "=": () => this.zoomBy(1 / 2, centre),
      "-": () => this.zoomBy(2, centre),
      0: () => this.reset(),
      ArrowLeft: () => pan(-1 / 4),
      ArrowRight: () => pan(1 / 4),
      // While a panel is open, these keys scroll the page as usual.
      ...(!this.pinned && { ArrowUp: () => chooseNext(-1), ArrowDown: () => chooseNext(1) }),
      n: () => this.step(1),
      p: () => this.step(-1),
      Escape: () => this.panel.actions.close(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    tooltip.hide();
    action();
  }

  zoomBy(factor, atNs) {
    this.zoomTo(this.span.map((edge) => atNs + (edge - atNs) * factor));
  }

  pin(burst) {
    const hadFocus = this.panel.root.select("table").node().contains(document.activeElement);
    this.pinned = burst;
    this.moment = null;
    this.panel.show(burst);
    const base = burst?.link?.base;
    if (base && base.thread === burst.thread && (base.end < this.span[0] || base.begin > this.span[1])) {
      this.zoomTo(d3.extent([...this.span, base.begin, base.end]));
    }
    if (hadFocus) this.detail.plot.node().focus({ preventScroll: true });
    this.draw();
  }

  /** Pins the next or the previous burst of the base, or else the first or the last in view. */
  step(by) {
    const { base } = this.detail.thread ?? { base: [] };
    const from = [this.pinned, this.pinned?.link?.base].find((burst) => base.includes(burst));
    const inView = () => (by > 0
      ? base.find(({ end }) => end >= this.span[0])
      : base.findLast(({ begin }) => begin <= this.span[1]));
    const burst = from ? base[from.index + by] : inView();
    if (!burst) return;
    const half = (this.span[1] - this.span[0]) / 2;
    const middle = (burst.begin + burst.end) / 2;
    if (middle < this.span[0] || middle > this.span[1]) this.zoomTo([middle - half, middle + half]);
    this.pin(burst);
    this.panel.scrollIntoView();
  }

  /** Shows and pins a burst of any run. */
  goTo(burst) {
    const block = burst.thread.blocks.find(({ run }) => run === burst.run);
    const toBase = block ? clockBetween(localPairs(block.links).map(d3.reverse), burst.begin) : (ns) => ns;
    if (block && this.view.run !== 0) this.view = this.grid.views.find(({ run }) => run === burst.run);
    this.rows = [0, this.grid.rows.length];
    this.detail.choose(burst.thread.index);
    const margin = Math.max(100, 4 * (burst.end - burst.begin));
    const middle = toBase((burst.begin + burst.end) / 2);
    this.zoomTo([middle - margin, middle + margin]);
    burst.viewedAt = this.span.join();
    this.pin(burst);
    this.panel.scrollIntoView();
  }

  reset() {
    this.rows = [0, this.grid.rows.length];
    this.zoomTo(this.whole);
  }

  zoomTo(stretch) {
    const [from, to] = stretch;
    this.root.select(".opening").attr("hidden", stretch !== this.opening || null);
    const length = Math.min(this.whole[1] - this.whole[0], Math.max(100, to - from));
    const begin = Math.min(this.whole[1] - length, Math.max(this.whole[0], from));
    this.span = to - from >= this.whole[1] - this.whole[0] ? this.whole : [begin, begin + length];
    this.draw();
  }

  choose(thread) {
    this.detail.choose(thread);
    this.pin(this.pinned?.thread === this.detail.thread ? this.pinned : null);
  }

  /** Zooms in on the burst that begins at a moment of a thread, as one run sees it, and marks it. */
  reveal(run, thread, ns, lengthNs) {
    this.view = this.grid.views.find((view) => view.run === run) ?? this.view;
    this.root.node().scrollIntoView();
    this.detail.choose(thread);
    const burst = this.detail.thread?.index === thread && this.detail.thread.base.find(({ begin }) => begin === ns);
    if (burst) {
      this.goTo(burst);
    } else {
      this.pin(null);
      this.rows = [0, this.grid.rows.length];
      this.moment = { thread: { index: thread }, begin: ns, end: ns };
      const margin = Math.max(4 * lengthNs, 10 * this.grid.columnNs);
      this.zoomTo([ns - margin, ns + margin]);
    }
    this.detail.plot.node().focus({ preventScroll: true });
  }

  draw() {
    const { MOST_BANDS, TOP } = TimelineView;
    const [first, end] = this.rows;
    const rowsPerBand = Math.max(1, Math.ceil((end - first) / MOST_BANDS));
    this.bands = d3.range(first, end, rowsPerBand).map((row) => d3.range(row, Math.min(end, row + rowsPerBand)));
    this.pitch = Math.max(9, Math.min(28, Math.floor(200 / this.bands.length)));
    const bottom = TOP + this.bands.length * this.pitch;
    const right = this.plot.node().clientWidth - PLOT_RIGHT;
    const { context, layer } = clearPlot(this.plot, bottom + 20);
    this.x = d3.scaleLinear(this.span, [PLOT_LEFT, right]);
    const best = this.view.cells[0].length > 0 || this.view.cells[1].length === 0 ? 0 : 1;
    appendLabel(layer, PLOT_LEFT - 8, 6, THREAD_WORD);
    if (!IS_ONE_RUN) appendLabel(layer, right + PLOT_RIGHT, 6, STATUSES[best].name);
    const chosenRow = Math.floor(this.detail.thread?.index / this.grid.threadsPerRow);
    const marked = this.moment ?? (this.pinned?.run === null ? this.pinned : this.pinned?.link?.base);
    this.columnPx = this.x(this.grid.columnNs) - this.x(0);
    this.root.select(".coarse").attr("hidden", !this.bands.some((band) => this.isAveraged(band)) || null)
      .text(`At this zoom, pale rows show only averages over ${time(this.grid.columnNs)}. Single bursts are below.`);
    this.bands.forEach((band, i) => {
      const top = TOP + i * this.pitch;
      this.drawBand(context, band, top, this.pitch - (this.pitch > 12 ? 3 : 1));
      if (band.includes(Math.floor(marked?.thread.index / this.grid.threadsPerRow))) {
        appendMark(layer, this.x, marked, top, this.pitch - 3);
      }
      const chosen = band.includes(chosenRow);
      if (chosen) layer.append("path").attr("d", `M${PLOT_LEFT - 6},${top + this.pitch / 2 - 5}l5,4l-5,4z`);
      if (this.pitch < 12 && i % 2 === 1) return;
      const middle = top + this.pitch / 2 - 1;
      const totals = this.totals(band);
      appendLabel(layer, PLOT_LEFT - 10, middle, this.name(band)).classed("chosen", chosen);
      if (!IS_ONE_RUN) appendLabel(layer, right + PLOT_RIGHT, middle, percent(share(totals[best], d3.sum(totals))));
    });
    layer.append("g").attr("class", "time").attr("transform", `translate(0,${bottom})`)
      .call(timeAxis(d3.axisBottom, this.x));
    this.root.selectAll(".views button").attr("aria-pressed", (view) => view === this.view);
    this.root.select(".reset")
      .property("disabled", this.span === this.whole && end - first === this.grid.rows.length);
    this.phaseLanes?.draw(this.x);
    this.detail.draw(this.x, this.view.run, this.pinned);
  }

  drawBand(context, band, top, height) {
    const [left, right] = this.x.range();
    context.fillStyle = WASH;
    context.fillRect(left, top, right - left, height);
    context.globalAlpha = this.isAveraged(band) ? 0.35 : 1;
    const sharesOf = this.sharesOn(band);
    for (let px = left; px < right; px++) {
      let y = top + height;
      sharesOf(this.x.invert(px), this.x.invert(px + 1)).forEach((part, status) => {
        if (part === 0) return;
        context.fillStyle = STATUSES[status].colour;
        context.fillRect(px, y - part * height, 1, part * height);
        y -= part * height;
      });
    }
    context.globalAlpha = 1;
  }

  /** Past the grid's resolution, a row is drawn from its bursts if the page keeps them all. */
  exactBursts(band) {
    const { run } = this.view;
    const knowsStatuses = this.view === this.grid.views[0] || run in data.details.countersOfRun;
    return this.columnPx > 1 && knowsStatuses && band.length === 1 && this.grid.threadsPerRow === 1 &&
      this.detail.allBurstsOf(band[0]);
  }

  isAveraged(band) {
    return this.columnPx > TimelineView.WIDEST_PLAIN_COLUMN && !this.exactBursts(band);
  }

  /** A function that gives each status's fraction of a stretch of time in view, on some rows. */
  sharesOn(band) {
    const bursts = this.exactBursts(band);
    if (!bursts) return (fromNs, toNs) => this.gridShares(band, fromNs, toNs);
    const inView = bursts.filter(({ begin, end }) => end > Math.max(begin, this.span[0]) && begin < this.span[1]);
    return (fromNs, toNs) => {
      const shares = STATUSES.map(() => 0);
      for (const { begin, end, computeNs, status, links } of inView) {
        const overlap = Math.max(0, Math.min(end, toNs) - Math.max(begin, fromNs));
        const shown = links.find(({ run }) => run === this.view.run)?.status ?? status;
        shares[STATUSES.indexOf(shown)] += (overlap / (toNs - fromNs)) * (computeNs / (end - begin));
      }
      return shares;
    };
  }

  gridShares(band, fromNs, toNs) {
    const { columns, beginNs, columnNs } = this.grid;
    const from = Math.max(0, (fromNs - beginNs) / columnNs);
    const to = Math.min(columns, (toNs - beginNs) / columnNs);
    return this.view.cells.map((cells) => {
      let sum = 0;
      for (let column = Math.floor(from); column < to && cells.length > 0; column++) {
        const overlap = Math.min(to, column + 1) - Math.max(from, column);
        for (const row of band) sum += overlap * cells[row * columns + column];
      }
      return sum && sum / (TimelineView.FULL_CELL * band.length * (to - from));
    });
  }

  totals(band) {
    return STATUSES.map((status, i) => d3.sum(band, (row) => this.view.rowNs[row][i]));
  }

  name(band) {
    const first = threadName(this.grid.rows[band[0]].first);
    const last = threadName(this.grid.rows[band.at(-1)].last);
    return first === last ? first : `${first}–${last}`;
  }

  bandAt(event) {
    return this.bands[Math.floor((d3.pointer(event)[1] - TimelineView.TOP) / this.pitch)];
  }

  click(event) {
    const band = this.bandAt(event);
    if (!band) return;
    if (band.length > 1) this.rows = [band[0], band.at(-1) + 1];
    this.choose(((band[0] + band.at(-1) + 1) * this.grid.threadsPerRow - 1) / 2);
  }

  hover(event) {
    const band = this.bandAt(event);
    const px = Math.floor(d3.pointer(event)[0]);
    if (!band || px < this.x.range()[0] || px >= this.x.range()[1]) return tooltip.hide();
    const [from, to] = [this.x.invert(px), this.x.invert(px + 1)];
    const here = this.sharesOn(band)(from, to);
    const where = this.isAveraged(band) ? `on average over ${time(this.grid.columnNs)}` : "here";
    const totals = this.totals(band);
    const row = this.grid.rows[band[0]];
    const single = band.length === 1 && row.threads === 1;
    tooltip.show(event, [
      `${THREAD_WORD}${single ? "" : "s"} ${this.name(band)}${single ? ` on ${row.node}` : ""}, ` +
        `at ${time(from, to - from)}`,
      ...STATUSES.map((status, i) => totals[i] > 0 && [
        status,
        `${status.name}: ${Math.round(100 * here[i])}\u00a0% of the time ${where}, ` +
          `${percent(share(totals[i], d3.sum(totals)))} of the row's compute time`,
      ]),
    ]);
  }
}
