// The summary, and the start of the other parts.

function drawSummary() {
  document.title = $("headline").textContent = data.headline;
  $("headline").classList.toggle("error", Boolean(report.error));
  $("findings").append(...data.findings.map((finding) => element("p", {}, finding)));
  $("screenshot").src = `data:image/png;base64,${data.screenshot}`;
  const seconds = (ms) => `${figure(ms / 1000)} s`;
  const { error } = report;
  const figures = [
    error && ["Error", link(`line ${place(error.program, error.line)}`, error.program, error.line)],
    loop && ["Main loop", link(`${loop.name}, line ${loop.line}`, loop.program, loop.line)],
    loop && ["Passes", figure(loop.passes)],
    loop && [`Median pass${onClock}`, `${figure(loop.median_ms)} ms`],
    loop && [`Worst pass${onClock}`, `${figure(loop.worst_ms)} ms`],
    loop && clock && ["Median work on a DSi", `${figure(loop.median_dsi_ms)} ms`],
    ["Frames", figure(report.frames)],
    [`Running${onClock}`, seconds(report.running_ms)],
    [`Waiting${onClock}`, seconds(report.waiting_ms)],
    data.has_host_times && [`This computer, by ${figure(report.host_samples)} samples`, `${figure(report.host_ms)} ms`],
  ];
  const tile = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  $("figures").append(...figures.filter(Boolean).map(tile));
}

drawSummary();
$("frames").hidden = data.bars.length === 0;
if (data.bars.length > 0) startTimeline();
drawFlame(everything.children.length === 1 ? everything.children[0] : everything);
startListing();
drawLabels();
drawBuiltins();
const hottestLine = drawLines();
const firstShown = report.error ?? hottestLine;
if (firstShown) scrollToLine(firstShown.program, firstShown.line);
document.querySelectorAll(".list").forEach(steerByKeys);
