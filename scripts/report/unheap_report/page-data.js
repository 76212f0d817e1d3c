// SPDX-License-Identifier: 0BSD
// Unpacks the page's JSON. page.py joins the scripts into one, which starts here.
"use strict";

const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en-US");
const signed = (number) => (number > 0 ? "+" : "") + grouped(number);
const compareText = new Intl.Collator("en", {numeric: true}).compare;

// Text from the program only ever becomes a text node.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const paragraph = (className, ...children) => element("p", {className}, ...children);

const data = JSON.parse(byId("data").textContent);
const profiled = data.head.profiles.length > 0;
const compared = data.head.oldProfiles.length > 0;

// Names go into links, and an address holds only well-formed text.
const files = data.files.map(([name, path, text, trouble]) =>
  ({name, path: path.toWellFormed(), text, trouble, sites: []}));
const nowhere = {name: "", path: "", label: "", text: null, trouble: null, sites: []};
const fileAt = (number) => files[number] ?? nowhere;
const linesOf = (file) => file.lines ??= file.text?.split("\n") ?? [];
const ending = (file, parts) => file.path.split("/").slice(-parts).join("/");

// A file's label is the shortest ending of its path that no other file has.
function labelFiles(namesakes, parts) {
  for (const [label, group] of Map.groupBy(namesakes, (file) => ending(file, parts))) {
    if (group.length > 1 && label !== group[0].path) labelFiles(group, parts + 1);
    else for (const file of group) file.label = label;
  }
}
labelFiles(files, 1);

const unpackChain = (notes) => notes.map(([file, line, text]) => ({file: fileAt(file), line, text}));
const unpackRemark = ([sentence, notes, causes]) => ({
  sentence, chain: unpackChain(notes),
  causes: causes.map(([steps, advice, label]) => ({chain: unpackChain(steps), advice, label})),
});

const sites = data.sites.map((row) => {
  const [id, file, line, column, func, type, state, home, alone, onlyOld, counts, old, remarks,
         run, sizes, advice] = row;
  const [allocations, bytes, removed, peak = NaN, live = NaN] = counts;
  const [oldAllocations, oldBytes, , , oldLive] = compared ? old : counts;
  const site = {id, file: fileAt(file), line, column, func: func.toWellFormed(), type: type.toWellFormed(),
                state: remarks.length ? state : "", home, alone, onlyOld, remarks: remarks.map(unpackRemark),
                run: onlyOld ? "Only the old run has this site." : run, sizes, advice,
                allocations, bytes, removed, peak, live, oldAllocations,
                change: allocations - oldAllocations, bytesChange: bytes - oldBytes, liveChange: live - oldLive};
  const {sentence = "", chain = []} = site.remarks[0] ?? {};
  site.reason = home === "heap" && chain.length ? chain.map((step) => step.text).join(", ") : site.run || sentence;
  site.file.sites.push(site);
  return site;
});

const chainsOf = (site) => site.remarks.flatMap((remark) => [remark, ...remark.causes].map(({chain}) => chain));
const positionOf = (site) => site.column ? `:${site.line}:${site.column}` : `:${site.line}`;
const placeOf = (site) => site.file === nowhere ? site.func : site.file.label + positionOf(site);
