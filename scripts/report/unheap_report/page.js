// SPDX-License-Identifier: 0BSD
// Builds the page from its JSON. Text from the program only ever becomes a text node.
"use strict";

const CHART_BARS = 8;
const ROWS_AT_ONCE = 200;
const LINES_AROUND = 2500;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const profiled = data.head.profiles.length > 0;
const files = data.files.map(([name, text]) => ({name, text, sites: []}));
const sites = data.sites.map(([file, line, func, type, home, counts, remarks, run, sizes, advice], index) => {
  const [allocations, bytes, , served, , peak, live] = counts;
  const [sentence, notes] = remarks[0] ?? ["", []];
  const reason = home === "heap" && notes.length ? notes.map((note) => note[2]).join(", ") : run || sentence;
  const site = {index, file, line, func, type, home, remarks, run, sizes, advice, reason,
                allocations, bytes, served, peak, live};
  files[file].sites.push(site);
  return site;
});

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const grouped = (number) => number.toLocaleString("en-US");
const place = (file, line) => `${files[file].name.split("/").pop()}:${line}`;
const anchor = (file, line, site) => `#file${file}-line${line}` + (site ? `-site${site.index}` : "");
const link = (file, line, site, text = place(file, line)) =>
  element("a", {href: anchor(file, line, site), title: `${files[file].name}:${line}`}, text);

function showTotals() {
  const {program, profiles, total, siteCount, onHeap, removed, warnings} = data.head;
  document.title = `${program}: unheap report`;
  byId("program").append(program);
  byId("origin").append(profiled ? `Counts from ${profiles.join(", ")}` : "Remarks alone: no profile was given");
  byId("warnings").append(...warnings.map((text) => element("p", {className: "warning"}, text)));
  const before = total.allocations + total.served;
  const figures = !profiled ? [] : [
    [before, "allocations before"], [total.allocations, `after: ${removed} removed`],
    [total.bytes + total.served_bytes, "bytes before"], [total.bytes, "bytes after"],
  ];
  figures.push([siteCount, "sites"], [onHeap, "stay on the heap"]);
  for (const [number, label] of figures)
    byId("totals").append(element("div", {}, element("b", {}, grouped(number)), element("small", {}, label)));
}

function showChart() {
  const requests = (site) => site.allocations + site.served;
  const busiest = sites.filter(requests).sort((a, b) => b.allocations - a.allocations || b.served - a.served)
    .slice(0, CHART_BARS);
  const longest = Math.max(...busiest.map(requests));
  byId("busiest").hidden = !busiest.length;
  for (const site of busiest) {
    const part = (className, count) => element("i", {className, style: `width: ${100 * count / longest}%`});
    const title = `${grouped(site.allocations)} on the heap, ${grouped(site.served)} removed`;
    byId("chart").append(
      link(site.file, site.line, site, `${site.func}, ${place(site.file, site.line)}`),
      element("div", {className: "bar", title, role: "img"}, part("heap", site.allocations), part("optimized", site.served)),
      element("span", {className: "number"}, grouped(site.allocations)));
  }
}

const compareText = new Intl.Collator("en", {numeric: true}).compare;
const numberColumn = (title, key) =>
  ({title, className: "number", cell: (site) => grouped(site[key]), order: (a, b) => a[key] - b[key]});
const textColumn = (title, key) =>
  ({title, className: "", cell: (site) => site[key], order: (a, b) => compareText(a[key], b[key])});
const columns = [
  ...(!profiled ? [] : [numberColumn("Allocations", "allocations"), numberColumn("Bytes", "bytes"),
                        numberColumn("Removed", "served"), numberColumn("Peak", "peak"), numberColumn("Live", "live")]),
  textColumn("Function", "func"),
  {title: "Place", className: "", cell: (site) => link(site.file, site.line, site),
   order: (a, b) => compareText(files[a.file].name, files[b.file].name) || a.line - b.line},
  textColumn("Type", "type"), textColumn("Home", "home"), textColumn("Reason", "reason"),
];
const ordered = [...sites];
let rowLimit = ROWS_AT_ONCE;

function showRows() {
  const wanted = byId("search").value.toLowerCase();
  const found = ordered.filter((site) => !wanted ||
    [site.func, files[site.file].name, site.type, site.home, site.reason].join("\n").toLowerCase().includes(wanted));
  const shown = found.slice(0, rowLimit);
  byId("rows").replaceChildren(...shown.map((site) => element("tr", {title: site.reason},
    ...columns.map(({className, cell}) => element("td", {className}, cell(site))))));
  byId("shown").textContent = `${grouped(shown.length)} of ${grouped(found.length)} sites`;
  byId("more").hidden = shown.length === found.length;
}

function sortBy(column, heading) {
  const previous = heading.getAttribute("aria-sort");
  const descending = previous ? previous === "ascending" : column.className === "number";
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  ordered.sort((a, b) => descending ? column.order(b, a) : column.order(a, b));
  showRows();
}

function showTable() {
  byId("headings").append(element("tr", {}, ...columns.map((column) => {
    const heading = element("th", {className: column.className}, element("button", {}, column.title));
    heading.onclick = () => sortBy(column, heading);
    return heading;
  })));
  byId("search").oninput = showRows;
  byId("more").onclick = () => { rowLimit *= 2; showRows(); };
  showRows();
}

function remarkBox(site) {
  const box = element("div", {className: `remark ${site.home === "heap" ? "heap" : "optimized"}`});
  const add = (label, text) => text && box.append(element("div", {}, element("b", {}, label), text));
  if (profiled) add(grouped(site.allocations), ` on the heap, ${grouped(site.served)} removed`);
  for (const [sentence, notes] of site.remarks) {
    add("", sentence);
    box.append(element("ol", {}, ...notes.map(([file, line, text]) =>
      file < 0 ? element("li", {}, text) : element("li", {}, link(file, line, site), " ", text))));
  }
  add("", site.run);
  add("Sizes: ", site.sizes);
  add("Try: ", site.advice);
  return box;
}

// The boxes beside each line of a file: its sites' remarks, and the steps of the chain that the reader is following.
function boxesByLine(file, followed) {
  const boxes = new Map();
  const add = (line, make) => (boxes.get(line) ?? boxes.set(line, []).get(line)).push(make);
  for (const site of files[file].sites) add(site.line, () => remarkBox(site));
  for (const [, notes] of followed?.remarks ?? []) {
    notes.forEach(([noteFile, line, text], step) => {
      if (noteFile !== file || (file === followed.file && line === followed.line)) return;
      const next = notes[step + 1];
      add(line, () => element("div", {className: "remark step"},
        `Step ${step + 1} from `, link(followed.file, followed.line, followed), `: ${text} `,
        next && next[0] >= 0 ? link(next[0], next[1], followed, "next") : ""));
    });
  }
  return boxes;
}

function showSource(file, current, followed) {
  const text = files[file].text?.replace(/\n$/, "").split("\n") ?? [];
  const boxes = boxesByLine(file, followed);
  const first = Math.max(1, current - LINES_AROUND), last = Math.min(text.length, current + LINES_AROUND);
  const numbers = [];
  for (let line = first; line <= last; line++) numbers.push(line);
  // Remarks still show where the file is missing, or has become shorter.
  numbers.push(...[...boxes.keys()].filter((line) => line < 1 || line > text.length).sort((a, b) => a - b));

  const view = byId("lines");
  view.replaceChildren();
  if (files[file].text === null) view.append(element("p", {className: "quiet"}, "This file could not be read."));
  if (first > 1 && text.length) view.append(element("p", {}, link(file, first, followed, "Earlier lines")));
  for (const line of numbers) {
    view.append(element("div", {className: line === current ? "line current" : "line"},
      link(file, line, followed, line), element("code", {}, text[line - 1] ?? ""),
      element("div", {}, ...(boxes.get(line) ?? []).map((make) => make()))));
  }
  if (last < text.length) view.append(element("p", {}, link(file, last, followed, "Later lines")));
  byId("files").value = file;
  view.scrollTop = (view.querySelector(".current")?.offsetTop ?? 0) - 100;
}

function followAnchor() {
  const [, file, line, site] = (/^#file(\d+)-line(\d+)(?:-site(\d+))?$/.exec(location.hash) ?? []).map(Number);
  if (files[file]) {
    showSource(file, line, sites[site]);
    byId("source").scrollIntoView({block: "nearest"});
  } else if (sites.length) {
    showSource(sites[0].file, sites[0].line, sites[0]);
  }
}

function showFiles() {
  byId("source").hidden = !sites.length;
  for (const index of [...files.keys()].sort((a, b) => compareText(files[a].name, files[b].name)))
    byId("files").append(element("option", {value: index}, files[index].name));
  byId("files").onchange = ({target}) => { location.hash = anchor(target.value, files[target.value].sites[0]?.line ?? 1); };
  // A link to the current anchor raises no hashchange, but should still lead there.
  document.onclick = ({target}) => { if (target.hash && target.hash === location.hash) followAnchor(); };
  window.onhashchange = followAnchor;
  followAnchor();
}

showTotals();
showChart();
showTable();
showFiles();
