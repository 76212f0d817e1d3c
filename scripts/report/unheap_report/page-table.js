// SPDX-License-Identifier: 0BSD
// The table of sites, to sort and filter.

const ROWS_AT_ONCE = 200;

const numberColumn = (title, key, format = grouped) =>
  ({title, className: "number", cell: (site) => Number.isNaN(site[key]) ? "" : format(site[key]),
    order: (a, b) => (a[key] || 0) - (b[key] || 0)});
const textColumn = (title, key) =>
  ({title, className: "", cell: (site) => site[key], order: (a, b) => compareText(a[key], b[key])});
const countColumns = compared
  ? [numberColumn("Change", "change", signed), numberColumn("Old", "oldAllocations"),
     numberColumn("New", "allocations"), numberColumn("Bytes", "bytesChange", signed),
     numberColumn("Live", "liveChange", signed)]
  : [numberColumn("On the heap", "allocations"), numberColumn("Bytes", "bytes"), numberColumn("Removed", "removed"),
     numberColumn("Peak", "peak"), numberColumn("Live", "live")];
const columns = [
  {title: "Place", className: "", cell: (site) => siteLink(site),
   order: (a, b) => compareText(a.file.label, b.file.label) || a.line - b.line || a.column - b.column},
  ...profiled ? countColumns : [],
  textColumn("Function", "func"), textColumn("Type", "type"), textColumn("State", "state"), textColumn("Home", "home"),
  textColumn("Reason", "reason"),
];
const ordered = [...sites];
let rowLimit = ROWS_AT_ONCE;

const simplified = (text) => text.toLowerCase().replace(/\s+/g, " ").trim();

// What the filter searches: the words of the table, the charts and the site's card.
const wordsOf = (site) => site.words ??= simplified([
  site.func, placeOf(site), site.file.name + positionOf(site), site.type, site.state, site.home, site.reason,
  site.run, site.advice, ...site.remarks.map((remark) => remark.sentence),
  ...chainsOf(site).flat().map((step) => step.text),
].join(" "));

function showRows() {
  const wanted = simplified(byId("search").value);
  const onlyChanged = compared && !byId("unchanged").checked;
  const listed = onlyChanged ? ordered.filter((site) => site.change || site.bytesChange || site.liveChange) : ordered;
  const found = wanted ? listed.filter((site) => wordsOf(site).includes(wanted)) : listed;
  const shown = found.slice(0, rowLimit);
  byId("rows").replaceChildren(...shown.map((site) => element("tr", {},
    ...columns.map(({className, cell}) => element("td", {className}, cell(site))))));
  const kind = `${wanted ? "matching " : ""}sites${onlyChanged ? " that changed" : ""}`;
  byId("shown").textContent = onlyChanged && !listed.length ? "No site changed"
    : `${grouped(shown.length)} of ${grouped(found.length)} ${kind}`;
  byId("more").hidden = shown.length === found.length;
}

function showFirstRows() {
  rowLimit = ROWS_AT_ONCE;
  showRows();
  byId("sites").scrollTop = 0;
}

function showMoreRows() {
  const firstNew = rowLimit;
  rowLimit *= 2;
  showRows();
  byId("rows").children[firstNew].querySelector("a").focus();
}

function sortBy(column, heading) {
  const previous = heading.getAttribute("aria-sort");
  const descending = previous ? previous === "ascending" : column.className === "number";
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  ordered.sort((a, b) => descending ? column.order(b, a) : column.order(a, b));
  showFirstRows();
}

function showTable() {
  byId("sites").style.setProperty("--columns", columns.length - 1);
  byId("headings").append(element("tr", {}, ...columns.map((column) => {
    const heading = element("th", {className: column.className}, element("button", {}, column.title));
    heading.onclick = () => sortBy(column, heading);
    return heading;
  })));
  byId("unchanged").parentNode.hidden = !compared;
  byId("search").oninput = byId("unchanged").onchange = showFirstRows;
  byId("more").onclick = showMoreRows;
  showRows();
}

showTable();
