// SPDX-License-Identifier: 0BSD
// Links hold what a site is, not where it stands on the page, so that they outlast the page that made them.

// A short hash of a site's line, which tells it from its neighbours after an edit. Empty if the source is in doubt.
function codeOf(site) {
  const text = site.file.trouble || site.onlyOld ? "" : linesOf(site.file)[site.line - 1] ?? "";
  const hash = [...text.replace(/\s/g, "")].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) >>> 0, 0);
  return text && hash.toString(36);
}

const siteFields = (site) => ({site: site.id, function: site.func, in: ending(site.file, 1), type: site.type,
                               code: codeOf(site), alone: site.alone});
const address = (fields) => `#${new URLSearchParams(fields)}`;
const passes = (site, file, line) => chainsOf(site).flat().some((step) => step.file === file && step.line === line);

const siteLink = (site, label = [placeOf(site)]) =>
  element("a", {href: address(siteFields(site)), title: site.file.name}, ...label);

// With a site that is on the line, or whose chain passes it, the link follows that site.
function lineLink(file, line, site, text = `${file.label}:${line}`) {
  if (site?.file === file && site.line === line) return siteLink(site, [text]);
  const followed = site && passes(site, file, line) ? siteFields(site) : {};
  return element("a", {href: address({...followed, file: file.label, line}), title: file.name}, text);
}

const absence = () => data.head.scope.length ? "is gone, or this page's filter leaves it out" : "is gone";

// An id is a function and a place, so after an edit a site has another id, and a neighbour may have its old one.
function findSite(link) {
  const kin = sites.filter((site) => site.func === link.function && ending(site.file, 1) === link.in);
  const alike = kin.filter((site) => site.type === link.type);
  const hasCode = (site) => link.code && codeOf(site) === link.code;
  const mayHaveCode = (site) => site.type === link.type && !(link.code && codeOf(site));
  const only = (found) => found.length === 1 ? found[0] : undefined;
  const site = kin.find((other) => other.id === link.site && (hasCode(other) || mayHaveCode(other)))
    ?? only(alike.filter(hasCode)) ?? only(alike.filter((other) => other.alone && link.alone === "1"));
  if (site?.id === link.site) return {site};
  if (site) return {site, notice: ["The site has moved since the link was made; this one has its function and type."]};
  const subject = `The site that this link names, in '${link.function}'${link.in ? ` of ${link.in}` : ""},`;
  const others = alike.flatMap((other, index) => [index ? ", " : " These are like it: ", siteLink(other)]);
  return {notice: [`${subject} ${absence()}.`, ...others]};
}

// Returns any of: the site to follow, the file and line to show if they are not the site's, and a notice.
function resolve(hash) {
  const link = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const named = files.filter((file) => `/${file.path}`.endsWith(`/${link.file}`));
  const file = named.length === 1 ? named[0] : named.find((other) => other.label === link.file);
  const line = Number(link.line);
  if (link.site) {
    const found = findSite(link);
    if (!link.file || found.notice) return found;
    return passes(found.site, file, line) ? {...found, file, line}
      : {...found, notice: [`This site's reasons no longer lead to ${link.file}:${link.line}.`]};
  }
  if (!link.file || !Number.isInteger(line))
    return {notice: ["This link is damaged, or from an older kind of page. What it led to is gone."]};
  return file ? {file, line} : {notice: [`The file that this link names, ${link.file}, ${absence()}.`]};
}
