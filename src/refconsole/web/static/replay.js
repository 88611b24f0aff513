// The report's replay. Every board was drawn when the report was written; this only places the blocks.
"use strict";

const STEP_MS = 1300, POINT_MS = 4000, TOUR_MS = 110000, LONGEST_STOP_MS = 8000, SWIPE_PX = 60, MOST_IN_CAST = 6;
const KEYS = {
  ArrowLeft: "back", ArrowRight: "on", ArrowUp: "lastTurn", ArrowDown: "nextTurn",
  Home: "start", End: "end", "[": "lastPoint", "]": "nextPoint", " ": "play",
};

const find = (selector) => document.querySelector(selector);
const data = JSON.parse(find("script[type]").textContent);
const cast = new Map(Object.entries(data.cast));
const replay = find("#replay"), slider = find("#dock input");
const [reportStyle, replayStyle] = document.querySelectorAll("style");

// A frame lists only the panes that changed, so each is laid over the one before.
let panes = {};
const frames = data.frames.map(([number, beginsTurn, about, changed]) => (
  { number, beginsTurn, about, panes: (panes = { ...panes, ...changed }) }
));
const last = frames.length - 1;
const placeOf = (number) => frames.filter((frame) => frame.number <= number).length - 1;
const turns = frames.flatMap((frame, at) => (frame.beginsTurn ? [at] : []));
const points = new Map([...document.querySelectorAll("#story a")].map((link) => [placeOf(link.dataset.step), link]));
let place = 0, timer = null, addressTimer, touched, reportScroll = 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Changing only what differs spares the browser from laying out hundreds of rows, and lets the gauges slide.
function morph(old, wanted) {
  if (old.isEqualNode(wanted)) return;
  if (old.nodeName !== wanted.nodeName) return old.replaceWith(wanted);
  if (!old.tagName) {
    old.data = wanted.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === null && name !== "open") old.removeAttribute(name);
    else if (value !== null && value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  if (old.matches(".roster > tbody")) return morphRows(old, [...wanted.rows]);
  const had = [...old.childNodes], children = [...wanted.childNodes];
  children.forEach((child, at) => (had[at] ? morph(had[at], child) : old.append(child)));
  for (const extra of had.slice(children.length)) extra.remove();
}

// A unit keeps its row, so that one loss does not rewrite every row below it.
function morphRows(body, rows) {
  const labels = new Set(rows.map((row) => row.dataset.row));
  for (const row of [...body.rows]) if (!labels.has(row.dataset.row)) row.remove();
  let next = body.firstElementChild;
  for (const row of rows) {
    if (next?.dataset.row === row.dataset.row) {
      morph(next, row);
      next = next.nextElementSibling;
    } else body.insertBefore(row, next);
  }
  while (body.rows.length > rows.length) body.lastElementChild.remove();
}

const htmlOf = (block) => data.blocks[block].map((line) => data.lines[line]).join("\n");

function fill(pane, numbers) {
  while (pane.children.length > numbers.length) pane.lastChild.remove();
  numbers.forEach((number, at) => {
    const old = pane.children[at];
    if (old?.dataset.key === String(number)) return;
    const block = element("div", "");
    block.dataset.key = number;
    block.innerHTML = htmlOf(number);
    if (old) morph(old, block);
    else pane.append(block);
  });
}

// Gives each label in the text its side's colour.
function paint(within) {
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".label, .points")) texts.push(walker.currentNode);
  for (const text of texts) {
    text.replaceWith(...text.data.split(/([\p{L}\p{N}_]+(?:-\d+)?)/u).map((word) => {
      const unit = cast.get(word) ?? cast.get(word.split("-")[0]);
      return unit ? element("span", `label ${unit[2]}`, word) : word;
    }));
  }
}

function describe(label) {
  const [name, owner, hue] = cast.get(label);
  return element("span", `dot ${hue}`, element("b", "", label), name.toLowerCase() === label ? "" : ` ${name}`, owner && `, ${owner}`);
}

function show(wanted) {
  place = Math.max(0, Math.min(last, wanted));
  const frame = frames[place], point = points.get(place), about = new Set(frame.about);
  for (const [name, numbers] of Object.entries(frame.panes)) fill(find(`[data-pane=${name}]`), numbers);
  for (const each of replay.querySelectorAll("[data-unit], [data-row]")) {
    each.classList.toggle("touched", about.has(each.dataset.unit ?? each.dataset.row));
  }
  find("#cover").hidden = place > 0;
  find("#stage").hidden = place === 0 && !point;
  find("#stage").classList.toggle("turning", Boolean(point));
  const rank = point ? ` \u00b7 ${[...points.keys()].indexOf(place) + 1}/${points.size}` : "";
  find("#place").textContent = `Step ${frame.number} of ${frames[last].number}${rank}`;
  find("#point").replaceChildren(...(point ? [point.lastChild.cloneNode(true)] : []));
  find("#cast").replaceChildren(...frame.about.filter((label) => cast.has(label)).slice(0, MOST_IN_CAST).map(describe));
  find("#stage button").hidden = ![...points.keys()].some((at) => at > place);
  paint(find("[data-pane=told]"));
  for (const [at, link] of points) link.className = at === place ? "here" : at < place ? "past" : "";
  if (point) find("#story").scrollTop = point.offsetTop - find("#story").clientHeight / 2;
  slider.value = place;
  slider.setAttribute("aria-valuetext", `Step ${frame.number}`);
  find("#dock").style.setProperty("--at", place / Math.max(1, last));
}

// Each shape of heading lies unseen beneath the real one. So its height is the same at every step, and nothing below it moves.
function holdHeading() {
  const blocks = new Set(frames.map((frame) => frame.panes.heading[0]));
  const shapes = new Map([...blocks].map((block) => [htmlOf(block).replace(/\d/g, "0"), block]));
  fill(find("#shapes"), [...shapes.values()]);
}

// A browser is slow to lay out its first boards. This has it do two before anything is painted.
function warmUp() {
  const wanted = place;
  for (const at of [last, last >> 1]) {
    show(at);
    replay.getBoundingClientRect();
  }
  find("#story")?.scrollTo(0, 0);
  show(wanted);
  for (const slide of document.getAnimations()) slide.finish();
}

function go(wanted) {
  show(wanted);
  // Safari refuses an address that changes many times a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    // A link may just have been followed, which the page hears of only a moment later.
    if (location.hash !== "#report") history.replaceState(null, "", `#step-${frames[place].number}`);
  }, 300);
}

const after = (places) => [...places].find((at) => at > place) ?? last;
const before = (places) => [...places].filter((at) => at < place).pop() ?? 0;

function stop() {
  clearTimeout(timer);
  timer = null;
  replay.classList.remove("playing");
}

function play(next, pause) {
  go(place === last ? 0 : next());
  if (place === last) return stop();
  replay.classList.add("playing");
  timer = setTimeout(play, pause(), next, pause);
}

const MOVES = {
  back: () => go(place - 1),
  on: () => go(place + 1),
  start: () => go(0),
  end: () => go(last),
  lastTurn: () => go(before(turns)),
  nextTurn: () => go(after(turns)),
  lastPoint: () => go(before(points.keys())),
  nextPoint: () => go(after(points.keys())),
  play: (wasPlaying) => wasPlaying || play(() => place + 1, () => (points.has(place) ? POINT_MS : STEP_MS)),
  tour: () => {
    scrollTo(0, 0);
    play(() => after(points.keys()), () => Math.max(STEP_MS, Math.min(LONGEST_STOP_MS, TOUR_MS / points.size)));
  },
};

function move(name) {
  const wasPlaying = timer !== null;
  stop();
  MOVES[name](wasPlaying);
}

// The two share class names, so only one's styles apply at a time. Paper always has the report's.
function followAddress() {
  const isReport = location.hash === "#report", step = /^#step-(\d+)$/.exec(location.hash);
  if (replay.hidden) reportScroll = scrollY;
  stop();
  clearTimeout(addressTimer);
  replay.hidden = isReport;
  reportStyle.media = isReport ? "all" : "print";
  replayStyle.media = isReport ? "not all" : "screen";
  if (!isReport) show(step ? placeOf(step[1]) : 0);
  find(".watch").hash = `#step-${frames[place].number}`;
  scrollTo(0, isReport ? reportScroll : 0);
}

replay.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  if (button) move(button.dataset.do);
});
slider.addEventListener("input", () => { stop(); go(Number(slider.value)); });
addEventListener("keydown", (event) => {
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || (event.key === " " && event.target.matches("summary, :is(a, button):focus-visible"));
  if (replay.hidden || isTaken || !KEYS[event.key]) return;
  event.preventDefault();
  move(KEYS[event.key]);
});
find(".columns").addEventListener("touchstart", (event) => { touched = event.touches.length === 1 && event.touches[0]; }, { passive: true });
find(".columns").addEventListener("touchend", ({ changedTouches: [end] }) => {
  const across = end.clientX - touched.clientX, down = end.clientY - touched.clientY;
  if (Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down))) move(across < 0 ? "on" : "back");
});
addEventListener("hashchange", followAddress);
history.scrollRestoration = "manual";
document.documentElement.classList.add("scripted");
if (points.size) paint(find("#story ol"));
holdHeading();
followAddress();
warmUp();
