// The kept bursts of each thread as objects, linked to their pairs in the other runs.

const threadKey = (id) => `${id.application}.${id.task}.${id.thread}`;

function unpackLane(lane, run, idOf) {
  let now = 0;
  return lane.gapNs.map((gap, i) => {
    const begin = now + gap;
    now = begin + lane.durationNs[i];
    return {
      run,
      id: idOf(i),
      begin,
      end: now,
      computeNs: lane.durationNs[i] - lane.idleNs[i],
      previous: data.details.calls[lane.previous[i]],
      next: data.details.calls[lane.next[i]],
      counts: lane.counts.map((column) => column[i]),
    };
  });
}

/**
 * A base burst has a link for each other run, with its status and its pair. A burst of another run
 * has the link that leads to it, if the page keeps that burst of the base.
 */
function unpackThread(kept) {
  const thread = { ...kept, base: unpackLane(kept.base, null, () => kept.id) };
  thread.base.forEach((burst, i) =>
    Object.assign(burst, { thread, index: i, status: STATUSES[kept.status[i] - 1], links: [] }));
  thread.blocks = kept.runs.map((pairs) => {
    const lane = unpackLane(pairs.lane, pairs.run, () => kept.id);
    const moved = unpackLane(pairs.moved, pairs.run, (i) => {
      const [application, task, thread] = pairs.movedTo[i].split(".").map(Number);
      return { application, task, thread };
    }).values();
    lane.forEach((burst) => (burst.thread = thread));
    pairs.leftOver.forEach((i) => (lane[i].status = UNMATCHED));
    const links = thread.base.map((burst, i) => {
      const isMoved = pairs.source[i] < -1;
      const link = {
        run: pairs.run,
        base: burst,
        status: STATUSES[pairs.status[i] - 1],
        verdict: STATUSES[pairs.verdict[i] - 1],
        stage: data.details.stages[pairs.stage[i]],
        difference: pairs.differencePermille[i] / 10,
        isMoved,
        pair: isMoved ? moved.next().value : lane[pairs.source[i]],
      };
      if (link.pair) Object.assign(link.pair, { link, status: link.verdict });
      burst.links.push(link);
      return link;
    });
    return { run: pairs.run, links, lane };
  });
  return thread;
}

/** Where the page also keeps the thread that a burst moved to, its pair is the one in that lane. */
function joinMovedPairs(threads) {
  const key = ({ run, id, begin, end }) => `${run} ${threadKey(id)} ${begin} ${end}`;
  const blocks = threads.flatMap((thread) => thread.blocks);
  const inLanes = new Map(blocks.flatMap((block) => block.lane).map((burst) => [key(burst), burst]));
  for (const link of blocks.flatMap((block) => block.links).filter((link) => link.isMoved)) {
    link.pair = Object.assign(inLanes.get(key(link.pair)) ?? link.pair, { link, status: link.verdict });
  }
  return threads;
}

/**
 * Turns a time on one clock into the other run's, by the nearest pairs before and after it.
 * Each pair is [burst on the first clock, burst on the second].
 */
function clockBetween(pairs, ns) {
  const before = d3.greatest(pairs.filter(([ours]) => ours.end <= ns), ([ours]) => ours.end);
  const after = d3.least(pairs.filter(([ours]) => ours.end > ns), ([ours]) => ours.begin);
  if (before && after && after[0].begin > before[0].end && after[1].begin > before[1].end) {
    return d3.scaleLinear([before[0].end, after[0].begin], [before[1].end, after[1].begin]);
  }
  const shifts = [before && [before[0].end, before[1].end], after && [after[0].begin, after[1].begin]];
  const [from, to] = d3.least(shifts.filter(Boolean), ([ours]) => Math.abs(ours - ns)) ?? [0, 0];
  return (time) => time - from + to;
}

const localPairs = (links) =>
  links.filter((link) => link.pair && !link.isMoved).map((link) => [link.base, link.pair]);
const whenItRan = ({ begin, end }) => time(begin, Math.max(1, end - begin) / 2);
