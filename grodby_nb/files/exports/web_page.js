const packed = Uint8Array.from(atob(document.getElementById("game").textContent), (sign) => sign.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const { moments, mainLength, fragments } = await new Response(unpacked).json();
const ACTIONS_IN_LOG = 120;
const PIXELS_FOR_A_LABEL = 18;
const PIXELS_FOR_A_SIGN = 21;
const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);

// Moments are known by their number. `line` runs from the start, through `here`, to an end.
let line = [];
let here = 0;
let timer = null;
let paintIsDue = false;

function markup(number = 0) {
  const item = fragments[number];
  return typeof item === "string" ? item : item.map((part) => markup(part)).join("");
}

function fill(id, number) {
  const element = byId(id);
  element.toggleAttribute("hidden", !number);
  if (element.shown !== number) Object.assign(element, { innerHTML: markup(number), scrollTop: 0 });
  element.shown = number;
}

function lineThrough(number) {
  const found = [];
  for (let at = number; at !== undefined; at = moments[at].parent) found.push(at);
  found.reverse();
  for (let at = moments[number].next; at !== undefined; at = moments[at].next) found.push(at);
  return found;
}

function opensVariation(number) {
  return number > 0 && moments[moments[number].parent].next !== number;
}

function go(number, ontoItsLine = false) {
  here = number;
  if (ontoItsLine || line[moments[number].depth] !== number) {
    line = lineThrough(number);
    paintTimeline();
  }
  // A drag asks for many moments in one frame, and only the last is painted.
  if (!paintIsDue) requestAnimationFrame(paint);
  paintIsDue = true;
}

function step(unit, way) {
  const by = way === "forward" ? 1 : -1;
  let depth = moments[here].depth;
  while (line[depth + by] !== undefined) {
    depth += by;
    if (unit === "action" || moments[line[depth]][unit]) break;
  }
  go(line[depth]);
}

function leaveVariation() {
  const first = line.filter(opensVariation).pop();
  if (first === undefined) return;
  pause();
  go(moments[first].parent, true);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").setAttribute("aria-pressed", "false");
}

function playOn() {
  if (here === line[line.length - 1]) return pause();
  byId("play").setAttribute("aria-pressed", "true");
  const linger = moments[here].note ? 4 : moments[here].stage ? 2 : 1;
  timer = setTimeout(() => {
    step("action", "forward");
    playOn();
  }, byId("speed").value * linger);
}

function togglePlay() {
  if (timer !== null) return pause();
  if (here === line[line.length - 1]) go(0);
  else step("action", "forward");
  playOn();
}

function paint() {
  paintIsDue = false;
  const moment = moments[here];
  for (const id of ["board", "status", "phase", "hand", "prices", "side", "note"]) fill(id, moment[id]);
  fill("stage", moment.stageAt === "side" ? undefined : moment.stage);
  fill("side-stage", moment.stageAt === "side" ? moment.stage : undefined);
  byId("stage").dataset.at = moment.stageAt || "";
  byId("slider").value = moment.depth;
  byId("count").textContent = `${moment.depth} / ${line.length - 1}`;
  byId("leave").hidden = !line.some(opensVariation);
  const lastOnMain = Math.min(moment.depth, line.filter((number) => number < mainLength).length - 1);
  byId("charts").style.setProperty("--progress", lastOnMain / Math.max(mainLength - 1, 1));
  paintFork(moment);
  paintLog(moment);
}

function paintFork(moment) {
  const choices = [moment.next, ...(moment.variations || [])].filter((number) => number !== undefined);
  byId("fork").hidden = !moment.variations;
  byId("choices").innerHTML = choices
    .map((number) => {
      const look = number === moment.next ? "" : "variation";
      return `<button type="button" class="${look}" data-go="${number}">${caption(number)}</button>`;
    })
    .join("");
}

function caption(number) {
  const { depth, label, mark } = moments[number];
  return `${depth}. ${markup(label)} ${mark || ""}`;
}

function paintLog({ depth }) {
  const told = line.slice(Math.max(depth + 1 - ACTIONS_IN_LOG, 0), depth + 1).reverse();
  byId("log").innerHTML = told
    .map((number) => {
      const { round, log } = moments[number];
      return (round ? `<div class="gb-log-round">${markup(round)}</div>` : "") + markup(log);
    })
    .join("");
}

function paintTimeline() {
  const last = Math.max(line.length - 1, 1);
  const gap = (PIXELS_FOR_A_LABEL * last) / byId("track").clientWidth;
  const at = (depth) => `style="left:${(100 * depth) / last}%"`;
  const fork = line.findIndex(opensVariation);
  let track = fork < 0 ? "" : `<div class="off-main" ${at(fork - 1)}></div>`;
  const signs = [];
  let labelled = -Infinity;
  line.forEach((number, depth) => {
    const moment = moments[number];
    const mark = (look, sign, rank = 0) => signs.push({ look, sign, rank, number, depth });
    const label = moment.roundNumber && Math.min(depth - labelled, last - depth) >= gap ? moment.roundNumber : "";
    if (label) labelled = depth;
    if (moment.turn) track += `<div class="${moment.round ? "round" : "turn"}" ${at(depth)}>${label}</div>`;
    if (moment.key) mark("key", markup(moment.key), moment.keyRank);
    if (moment.variations) mark("forked", "↳");
    if (moment.note) mark("noted", moment.mark || "✎", moment.mark ? 0 : 1);
  });
  byId("track").innerHTML = track;
  byId("marks").innerHTML = spaced(signs, (PIXELS_FOR_A_SIGN * last) / byId("track").clientWidth)
    .map(({ look, sign, number, depth }) => `<a class="${look}" data-go="${number}" ${at(depth)}>${sign}</a>`)
    .join("");
  byId("slider").max = line.length - 1;
}

// Of signs that would overlap in their row, the gravest stays.
function spaced(signs, gap) {
  const kept = [];
  const collide = (one, other) => one.look === other.look && Math.abs(one.depth - other.depth) < gap;
  for (const sign of signs.sort((one, other) => one.rank - other.rank)) {
    if (!kept.some((other) => collide(sign, other))) kept.push(sign);
  }
  return kept;
}

function listNotes() {
  const word = byId("notes").dataset.variation;
  const listed = [...moments.keys()].filter((number) => moments[number].note || opensVariation(number));
  byId("notes").innerHTML = listed
    .map((number) => {
      const [look, prefix] = number < mainLength ? ["", ""] : ["variation", `${word}: `];
      const text = `<b>${prefix}${caption(number)}</b>${markup(moments[number].note)}`;
      return `<button type="button" class="${look}" data-go="${number}">${text}</button>`;
    })
    .join("");
}

function showTab(name) {
  for (const tab of all("[data-tab]")) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== name;
}

function switchTheme() {
  document.documentElement.classList.toggle("dark");
}

function onClick({ target, detail }) {
  // Or else Space would press this button again.
  if (detail) target.closest("button")?.blur();
  const pressed = target.closest("[data-go], [data-unit], [data-tab]");
  if (!pressed) return;
  const { go: number, unit, way, tab } = pressed.dataset;
  if (tab) return showTab(tab);
  pause();
  if (unit) step(unit, way);
  else go(Number(number), pressed.tagName === "BUTTON");
  // A narrow screen has the notes and the choices far below the board.
  if (pressed.closest("aside")) scrollTo(0, 0);
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const unit = event.shiftKey ? "turn" : "action";
  const steps = {
    ArrowLeft: [unit, "back"],
    ArrowRight: [unit, "forward"],
    PageUp: ["round", "back"],
    PageDown: ["round", "forward"],
    Home: ["game", "back"],
    End: ["game", "forward"],
  };
  if (event.key === " " && !event.target.matches("button, select")) togglePlay();
  else if (event.key === "Escape") leaveVariation();
  else if (event.key in steps) {
    pause();
    step(...steps[event.key]);
  } else return;
  event.preventDefault();
}

document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
window.addEventListener("resize", paintTimeline);
byId("slider").addEventListener("input", ({ target }) => {
  pause();
  go(line[target.value]);
});
byId("play").addEventListener("click", togglePlay);
byId("theme").addEventListener("click", switchTheme);
byId("stage").addEventListener("click", () => fill("stage", undefined));
byId("leave").querySelector("button").addEventListener("click", leaveVariation);

if (matchMedia("(prefers-color-scheme: dark)").matches) switchTheme();
listNotes();
showTab("players");
pause();
go(0);
