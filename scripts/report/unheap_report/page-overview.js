// SPDX-License-Identifier: 0BSD
// The top of the page: what it covers, the totals, the causes and the charts.

const CHART_BARS = 6;

function showHeader() {
  const {program, profiles, oldProfiles, scope, warnings} = data.head;
  document.title = `${program}: unheap report${scope.length ? " (filtered)" : ""}`;
  byId("program").append(program);
  byId("origin").append(compared ? `What changed from ${oldProfiles.join(", ")} to ${profiles.join(", ")}`
    : profiled ? `Counts from ${profiles.join(", ")}` : "Remarks alone: no profile was given");
  byId("warnings").append(...warnings.map((text) => paragraph("warning", text)));
  byId("scope").append(...scope.map((text) => paragraph("scope", text)));
}

function showTotals() {
  const figure = ([number, label]) => element("div", {}, element("b", {}, number), " ", element("small", {}, label));
  byId("totals").append(...data.head.totals.map((figures) => element("section", {}, ...figures.map(figure))));
  byId("uncounted").textContent = data.head.uncounted;
}

function showCauses() {
  const sitesOf = (cause) => cause.siteIds.map((id) => sites.find((site) => site.id === id));
  const statement = (cause) => fileAt(cause.file) === nowhere ? [cause.text]
    : [lineLink(files[cause.file], cause.line, sitesOf(cause)[0]), ": ", cause.text];
  const held = (cause) => {
    const links = sitesOf(cause).flatMap((site, index) => [index ? ", " : ": ", siteLink(site)]);
    const count = cause.siteCount === 1 ? "1 site" : `${grouped(cause.siteCount)} sites`;
    const more = links.length && cause.siteCount > cause.siteIds.length ? ", ..." : "";
    return paragraph("held quiet", `${grouped(cause.allocations)} from ${count}`, ...links, more);
  };
  if (compared) byId("source").before(byId("causes"));  // What changed comes first.
  byId("causes").hidden = !data.causes.length;
  byId("ranking").append(...data.causes.map((cause) => element("li", {},
    element("b", {className: "number"}, cause.share),
    element("div", {},
      paragraph("statement", ...statement(cause)),
      cause.advice && paragraph("advice", element("b", {}, "Try: "), cause.advice),
      ...cause.behind.map((next) =>
        paragraph("behind", element("b", {}, `${cause.behindLabel}, ${next.share}: `), ...statement(next),
          next.advice && next.advice !== cause.advice ? `. Try: ${next.advice}` : "")),
      held(cause)))));
}

// In parts, so that a narrow screen cuts the names and never the line.
function chartLabel(site) {
  const part = (className, text) => element("span", {className}, text);
  if (site.file === nowhere) return [part("file", site.func)];
  return [part("function", site.func), " ", part("file", site.file.label), part("position", positionOf(site))];
}

// A bar is as long as the number beside it. Each chart has its own scale: what is left may be tiny beside what went.
function showChart(className, title, size, label) {
  const largest = sites.filter((site) => size(site) > 0).sort((a, b) => size(b) - size(a)).slice(0, CHART_BARS);
  if (!largest.length) return;
  const bars = largest.flatMap((site) => [
    siteLink(site, chartLabel(site)),
    element("i", {style: `width: ${100 * size(site) / size(largest[0])}%`}),
    element("span", {className: "number"}, label(site))]);
  const chart = element("div", {className: "chart"}, ...bars);
  byId("charts").append(element("section", {className}, element("h2", {}, title), chart));
}

function showCharts() {
  if (compared) {
    showChart("heap", "More allocations", (site) => site.change, (site) => signed(site.change));
    showChart("optimized", "Fewer allocations", (site) => -site.change, (site) => signed(site.change));
  } else {
    showChart("heap", "Most still on the heap", (site) => site.allocations, (site) => grouped(site.allocations));
    showChart("optimized", "Most removed", (site) => site.removed, (site) => grouped(site.removed));
  }
}

showHeader();
showTotals();
showCauses();
showCharts();
