// SPDX-License-Identifier: 0BSD
// The source, with a card beside each site and each step of the chain that the reader follows.

const LINES_AROUND = 2500;

// A line from another build says nothing about this source, so such a card stands above the first line.
const lineOf = (site) => site.onlyOld ? 0 : site.line;
const leadsAway = (step, from) => step.file !== nowhere && (step.file !== from.file || step.line !== from.line);
const card = (className, ...children) => element("div", {className: `card ${className}`, tabIndex: -1}, ...children);

function siteCard(site) {
  const onHeap = site.allocations || site.home === "heap";
  const box = card(site.onlyOld ? "" : onHeap ? "heap" : "optimized");
  const add = (label, text) => text && box.append(element("div", {}, element("b", {}, label), text));
  const addChain = (chain) => box.append(element("ol", {}, ...chain.map((step) =>
    element("li", {}, ...leadsAway(step, site) ? [lineLink(step.file, step.line, site), " "] : [], step.text))));
  box.append(element("small", {}, placeOf(site), site.file === nowhere ? "" : ` in ${site.func}`));
  const count = grouped(site.allocations);
  if (compared) add(signed(site.change), ` on the heap: from ${grouped(site.oldAllocations)} to ${count}`);
  else if (profiled) add(count, ` on the heap, ${grouped(site.removed)} removed`);
  for (const remark of site.remarks) {
    add("", remark.sentence);
    addChain(remark.chain);
  }
  add("", site.run);
  add("Sizes: ", site.sizes);
  add("Try: ", site.advice);
  for (const cause of site.remarks.flatMap((remark) => remark.causes)) {
    box.append(element("b", {className: "further"}, `${cause.label}:`));
    addChain(cause.chain);
    if (cause.advice !== site.advice) add("Try: ", cause.advice);
  }
  return box;
}

function stepCard(site, chain, index) {
  const next = chain.slice(index + 1).find((step) => leadsAway(step, chain[index]));
  return card("step", `Step ${index + 1} from `, siteLink(site), `: ${chain[index].text} `,
              next ? lineLink(next.file, next.line, site, "next") : "");
}

// For each line, functions that make its cards. What belongs to the followed site is marked.
function cardsByLine(file, followed) {
  const cards = new Map();
  const add = (line, site, make) => (cards.get(line) ?? cards.set(line, []).get(line)).push(() => {
    const made = make();
    made.classList.toggle("followed", site === followed);
    return made;
  });
  for (const site of file.sites.toSorted((a, b) => a.column - b.column)) add(lineOf(site), site, () => siteCard(site));
  for (const chain of followed ? chainsOf(followed) : []) {
    chain.forEach((step, index) => {
      if (step.file === file && leadsAway(step, followed))
        add(step.line, followed, () => stepCard(followed, chain, index));
    });
  }
  return cards;
}

// Marks the word at a column, which counts bytes.
function marked(text, column) {
  const before = new TextDecoder().decode(new TextEncoder().encode(text).slice(0, column - 1));
  const [, word, after] = /^(\w+|.?)(.*)$/s.exec(text.slice(before.length));
  return [before, element("mark", {}, word), after];
}

function lineRow(file, line, followed, cards) {
  const text = linesOf(file)[line - 1];
  const hasMark = followed?.file === file && lineOf(followed) === line && followed.column && text && !file.trouble;
  return element("div", {className: text === undefined ? "line bare" : "line"},
    line ? Object.assign(lineLink(file, line, undefined, line), {tabIndex: -1}) : element("span"),
    element("code", {}, ...hasMark ? marked(text, followed.column) : [text ?? ""]),
    element("div", {}, ...cards.map((make) => make())));
}

// Returns what the reader came for: the followed site's card on that line, or else the line.
function showSource(file, current, followed) {
  const count = linesOf(file).length, cards = cardsByLine(file, followed);
  const middle = Math.min(current, count);
  const first = Math.max(1, middle - LINES_AROUND), last = Math.min(count, middle + LINES_AROUND);
  // Cards still show where the file is missing, or has become shorter.
  const numbers = new Set([...cards.keys()].filter((line) => line < 1 || line > count));
  for (let line = first; line <= last; line++) numbers.add(line);

  const view = byId("lines");
  view.replaceChildren();
  if (first > 1) view.append(paragraph("", lineLink(file, first, followed, "Earlier lines")));
  for (const line of [...numbers].sort((a, b) => a - b)) {
    const row = view.appendChild(lineRow(file, line, followed, cards.get(line) ?? []));
    if (line === current) Object.assign(row, {tabIndex: -1}).classList.add("current");
  }
  if (last < count) view.append(paragraph("", lineLink(file, last, followed, "Later lines")));
  byId("files").value = files.indexOf(file);
  byId("trouble").textContent = file.trouble ? `${file.label} is ${file.trouble.join(": ")}.` : "";
  return view.querySelector(".current .followed") ?? view.querySelector(".current") ?? view;
}

// Returns what should get the focus.
function showTarget({site, file = site?.file, line = site && lineOf(site), notice = []}) {
  byId("notice").replaceChildren(...notice);
  byId("lines").hidden = !file;
  if (!file) {
    byId("files").value = "";
    byId("trouble").replaceChildren();
    return byId("notice");
  }
  const target = showSource(file, line, site);
  byId("lines").scrollTop = target === byId("lines") ? 0 : target.offsetTop - 100;
  return target;
}

let lastLink = null;  // The link that last led here from above.

function followAddress() {
  byId("source").hidden = !location.hash && !sites.length;
  if (!location.hash) {
    if (sites.length) showTarget({site: sites.find((site) => site.file !== nowhere) ?? sites[0]});
    lastLink?.focus();
    return;
  }
  const target = showTarget(resolve(location.hash));
  byId("source").scrollIntoView();
  target.focus({preventScroll: true});
}

function showFiles() {
  const title = (file) =>
    (file.name.endsWith(file.label) ? file.name : file.label) + (file.trouble ? ` (${file.trouble[0]})` : "");
  const options = files.map((file, value) => element("option", {value}, title(file)));
  for (const option of options.sort((a, b) => compareText(a.text, b.text))) byId("files").append(option);
  byId("files").onchange = ({target}) => {
    const file = files[target.value], line = file.sites.length ? lineOf(file.sites[0]) : 1;
    showTarget({file, line});
    // Unlike a link, this leaves the focus on the list, whose arrow keys choose a file at each press.
    history.pushState(null, "", lineLink(file, line).hash);
  };
}

function watchLinks() {
  document.onclick = ({target}) => {
    const link = target.closest("a");
    if (link && !byId("source").contains(link)) lastLink = link;
    // A link to the current address raises no hashchange, but should still lead there.
    if (link?.hash === location.hash) followAddress();
  };
  byId("source").onkeydown = ({key}) => {
    if (key === "Escape") (lastLink?.isConnected ? lastLink : byId("search")).focus();
  };
  byId("skip").onclick = () => byId("files").focus();
  window.onhashchange = followAddress;
}

showFiles();
watchLinks();
followAddress();
