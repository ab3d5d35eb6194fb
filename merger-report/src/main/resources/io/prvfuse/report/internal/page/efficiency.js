// The POP efficiencies of the base.

function showEfficiency() {
  const { parallel, loadBalance, communication } = data.efficiency;
  const root = d3.select("#efficiency").attr("hidden", parallel === null || null);
  for (const [name, fraction, meaning] of [
    ["Parallel efficiency", parallel, "The mean compute time over the elapsed time; the product of the other two."],
    ["Load balance", loadBalance, `The mean compute time over that of the busiest ${THREAD_WORD}.`],
    ["Communication efficiency", communication, `The busiest ${THREAD_WORD}'s compute time over the elapsed time.`],
  ]) {
    const box = root.select(".figures").append("div");
    box.append("strong").text(`${name} ${fraction?.toFixed(2)}`);
    appendBar(box, [["#5b6773", 100 * fraction]]);
    box.append("div").attr("class", "small").text(meaning);
  }
}
