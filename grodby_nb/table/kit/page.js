// Shows the HTML that page.py sends, and sends back what the user does, named after the view that they saw.

const DOUBLE_TAP_MS = 400;
// A child's second tap can be slow, and "I am …" opens another player's hand.
const SLOW_DOUBLE_TAP_MS = 1200;
// A slow answer can change a button just before an impatient second tap.
const SLOW_ANSWER_MS = 1500;
const REACTION_MS = 150;
const HANDOVER_MS = 350;
const COUNTING_MS = 700;
const ANNOUNCING_MS = 1000;
const SLIDE_PIXELS = 20;
const BOARD_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " "];
const STEP_KEYS = { ArrowLeft: "action-back", ArrowRight: "action-on", ArrowUp: "turn-back", ArrowDown: "turn-on" };
const LIST_KEYS = /^(Arrow\w+|Page\w+|Home|End|\S)$/;
const KEPT_ATTRIBUTES = ["open", "data-lm-suppress-shortcuts"];
const TEXT = "textarea[data-to], input[data-to]:not([type])";
const FOCUS_ORDER = [".gb-lead", ".gb-question button", ".gb-takes-keys [data-canvas]", ".gb-choices button[data-to], .gb-begin"];
const LIVE = "[role=status], [aria-live=polite]:not(.gb-field)";
const TELLS_OUTCOME = ".gb-prompt > * > *, .gb-first-tip, .gb-decision, .gb-tray, .gb-side, .gb-field, .gb-log-lines, .gb-phase-bar, .gb-strip-window";
// In colour, the crown and the green "Rematch" would show through.
const VEIL = "blur(9px) grayscale(1)";

// Changing the page in place keeps the focus, the scrolling and the text that is being typed.

const keyOf = (node) => node.dataset?.canvas ?? node.dataset?.part ?? node.dataset?.key ?? (node.matches?.(TEXT) ? node.dataset.to : node.nodeName + (node.classList?.[0] ?? "") + (node.classList?.contains("gb-box") ? node.classList[1] : ""));

function morphChildren(parent, wanted) {
  let old = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    if (old?.isEqualNode(node)) {
      old = old.nextSibling;
      continue;
    }
    let [twin, key] = [old, keyOf(node)];
    while (twin && keyOf(twin) !== key) twin = twin.nextSibling;
    if (!twin) {
      parent.insertBefore(node, old);
      continue;
    }
    while (old !== twin) old = removeAndGoOn(old);
    old = twin.nextSibling;
    morph(twin, node);
  }
  while (old) old = removeAndGoOn(old);
}

function removeAndGoOn(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function morph(node, wanted) {
  if (!node.attributes) return void (node.nodeValue = wanted.nodeValue);
  for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name) && !KEPT_ATTRIBUTES.includes(name)) node.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  if (!node.dataset.part && !node.dataset.canvas) morphChildren(node, wanted);
}

// The second half of a double tap must not press what came next. The same button can be pressed again at once.

const meaningOf = (element) => {
  const control = element?.closest("[data-to]");
  return control ? control.dataset.to + (control.dataset.version ?? "") : element?.closest("button, a, label")?.textContent;
};

const guardedFor = (element) => (element?.closest(".gb-handover") ? SLOW_DOUBLE_TAP_MS : DOUBLE_TAP_MS);

class TapGuard {
  last = null;

  note(event) {
    this.last = { meaning: meaningOf(event.target), time: performance.now(), at: event.clientX ? [event.clientX, event.clientY] : null };
  }

  refusesKey(event) {
    const isSoon = this.last && !this.last.at && performance.now() - this.last.time < guardedFor(event.target);
    const isRefused = isSoon && meaningOf(event.target) !== this.last.meaning;
    if (isRefused) this.last.time = performance.now();
    return isRefused;
  }

  // Covers the spot that was tapped for a moment, if something else has come to lie there.
  // The longer the answer was `waited` for, the likelier another tap is.
  cover(waited = 0) {
    const { at, meaning, time } = this.last ?? {};
    const age = performance.now() - time;
    if (!at || !meaning || age > SLOW_ANSWER_MS + waited) return;
    const there = document.elementFromPoint(...at);
    if (meaningOf(there) === meaning) return;
    const cover = Object.assign(document.createElement("div"), { className: "gb-tap-cover", onmousedown: () => false });
    cover.style.cssText = `left:${at[0]}px;top:${at[1]}px`;
    document.body.append(cover);
    setTimeout(() => cover.remove(), Math.max(guardedFor(there) - age, REACTION_MS, Math.min(waited, SLOW_DOUBLE_TAP_MS)));
    this.last = null;
  }
}

// Motion is CSS. This only counts figures and holds an outcome back, and ends it all at a click or a key.

class Motion {
  constructor(root, line, guard, listen) {
    Object.assign(this, { root, line, guard });
    listen("keydown", (event) => (event.key === "Escape" ? this.skip(event) : this.finish()));
    // Not sooner than the click, or a tap would land on what the skip brought.
    listen("click", (event) => {
      if (event.target.closest("button, a, input, select, textarea, label, summary")) this.finish();
      else this.skip(event);
    });
  }

  finish() {
    for (const animation of this.root.getAnimations({ subtree: true })) {
      if (animation.effect.getTiming().iterations !== Infinity) animation.finish();
    }
  }

  skip(event) {
    if (this.skipTo || event.target.matches(".gb-motion-cover")) {
      this.guard.note(event);
      this.guard.last.meaning = "skip";
    }
    this.finish();
    if (this.skipTo) this.line.send(this.skipTo);
    else if (this.guard.last?.meaning === "skip") this.guard.cover();
  }

  // After each change of the page.
  update() {
    const { pace = "1", still, skipTo, viewer } = this.root.querySelector(".gb-motion")?.dataset ?? {};
    if (pace !== this.pace) this.root.style.setProperty("--gb-pace", pace);
    const stage = this.root.querySelector(".gb-revealing");
    if (stage && stage !== this.stage) this.holdOutcome(stage);
    if (still && still !== this.still) this.finish();
    // What another viewer's figures were is a secret.
    const duration = still || viewer !== this.viewer ? 0 : COUNTING_MS * pace;
    for (const figure of this.root.querySelectorAll(".gb-figure")) this.count(figure, duration);
    // A click that was meant to skip must not land on the turn that has just come.
    if (this.skipTo && !skipTo) {
      const cover = this.root.appendChild(Object.assign(document.createElement("div"), { className: "gb-turn-cover" }));
      setTimeout(() => cover.remove(), HANDOVER_MS);
      if (!this.guard.last?.at) this.guard.note({ target: cover });
    }
    Object.assign(this, { pace, still, skipTo, viewer, stage });
  }

  // The panels must not tell who won while the cards are still turning.
  holdOutcome(stage) {
    const ends = stage.getAnimations({ subtree: true }).map(({ effect }) => effect.getComputedTiming().endTime);
    for (const part of this.root.querySelectorAll(TELLS_OUTCOME)) part.animate({ filter: [VEIL, VEIL] }, Math.max(0, ...ends));
  }

  count(figure, duration) {
    const [from, to] = [figure.counted, (figure.counted = Number(figure.textContent))];
    if (!duration || !(to - from) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    // Animating the copy itself would make the browser lay the page out twice.
    const hiding = figure.animate({ visibility: ["hidden", "hidden"] }, duration);
    const step = () => {
      if (hiding.playState !== "running") return delete figure.dataset.count;
      figure.dataset.count = Math.round(from + ((to - from) * hiding.currentTime) / duration);
      requestAnimationFrame(step);
    };
    step();
  }
}

// The board. Its pixels come from ipycanvas, and its events go the same way as all others.

async function makeCanvas(model, id, line) {
  const view = await model.widget_manager.create_view(await model.widget_manager.get_model(id));
  const canvas = view.el;
  canvas.classList.add("gb-canvas");
  // Or a screen reader keeps the arrow keys for itself.
  canvas.role = "application";
  let [asked, settling] = [0, 0];
  const measure = () => {
    const pixels = Math.ceil(canvas.getBoundingClientRect().width * devicePixelRatio);
    if (pixels && pixels !== asked) line.send("canvas", (asked = pixels));
  };
  new ResizeObserver(() => {
    clearTimeout(settling);
    settling = setTimeout(measure, asked ? 150 : 0);
  }).observe(canvas);
  new MutationObserver(() => line.send("canvas")).observe(canvas, { attributeFilter: ["width", "height"] });
  return canvas;
}

// An arrow from a field that may be dragged to the pointer.
class Drag {
  arrow = document.createElementNS("http://www.w3.org/2000/svg", "path");

  static from(event) {
    const layer = event.target.closest(".gb-board")?.querySelector(".gb-drag");
    if (!layer) return null;
    const drag = Object.assign(new Drag(), { layer });
    drag.start = drag.placeOf(event);
    return [...layer.children].some((field) => field.isPointInFill(drag.start)) ? drag : null;
  }

  placeOf(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.layer.getScreenCTM().inverse());
  }

  follow(event) {
    const [{ x, y }, start] = [this.placeOf(event), this.start];
    const [length, angle] = [Math.hypot(x - start.x, y - start.y), Math.atan2(y - start.y, x - start.x)];
    this.arrow.setAttribute("d", length > 25 ? `M0 -7H${length - 25}v-16l30 23l-30 23v-16H0z` : "");
    this.arrow.setAttribute("transform", `translate(${start.x} ${start.y}) rotate(${(angle * 180) / Math.PI})`);
    this.layer.append(this.arrow);
  }
}

function listenToBoard(listen, line, guard, motion) {
  let [drag, isHeld, isSkippingTap] = [null, false, false];
  const told = (event, kind) => {
    const { left, top, width, height } = event.target.getBoundingClientRect();
    const { to, version } = event.target.parentElement.dataset;
    const at = event.clientX === undefined ? {} : { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
    return [to, { kind, version, ...at }];
  };
  const handlers = {
    // A drag is all pointer events. Any other touch may scroll, and counts only if it ends as a tap.
    pointerdown: (event) => {
      isHeld = false;
      isSkippingTap = motion.skipTo && event.pointerType !== "mouse";
      drag = !event.button && event.isPrimary && Drag.from(event);
      if (!drag) return;
      event.preventDefault();
      event.target.setPointerCapture(event.pointerId);
      line.send(...told(event, "press"));
    },
    touchstart: (event) => drag && event.preventDefault(),
    pointermove: (event) => drag && (drag.follow(event), handlers.mousemove(event)),
    pointerup: (event) => drag && line.send(...told(event, "release")),
    lostpointercapture: () => (drag &&= drag.arrow.remove()),
    mousedown: (event) => (isHeld = !event.button && !motion.skipTo) && line.send(...told(event, "press")),
    mouseup: (event) => isHeld && line.send(...told(event, "release")),
    // A finger that only skips must not be left pointing at a field.
    mousemove: (event) => (isSkippingTap ? (isSkippingTap = false) : line.sendLatest(...told(event, "point"))),
    mouseout: (event) => event.target.isConnected && !event.relatedTarget?.matches(".gb-tap-cover") && line.sendLatest(...told(event, "leave")),
    keydown: (event) => {
      if (event.key === "Tab") line.sendLatest(...told(event, "leave"));
      if (!BOARD_KEYS.includes(event.key) || event.defaultPrevented) return;
      event.preventDefault();
      if (event.key.startsWith("Arrow")) guard.last = null;
      else if (event.repeat || guard.refusesKey(event)) return;
      else if (motion.skipTo) return motion.skip(event);
      else guard.note(event);
      line.send(...told(event, event.key));
    },
  };
  // ipycanvas would swallow the wheel, touches and Tab, and so stop scrolling and trap the keyboard.
  for (const type of [...Object.keys(handlers), "wheel", "touchmove", "touchend", "touchcancel"]) {
    listen(type, (event) => {
      if (!event.target.classList.contains("gb-canvas")) return;
      event.stopPropagation();
      handlers[type]?.(event);
    });
  }
}

function listenToControls(listen, line, guard) {
  let pressed = null;
  listen("pointerdown", (event) => {
    line.flush();
    guard.note(event);
    pressed = event.target.closest("button[data-to]")?.dataset.to;
  });
  listen("keydown", (event) => {
    if (event.key === "Tab") guard.last = null;
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    // Escape also hurries the last moves, so it puts away only an ending that has come into sight.
    const ending = event.key === "Escape" && !event.repeat && event.currentTarget.querySelector(".gb-ending");
    if (ending) ending.getAnimations().length ? guard.note(event) : ending.querySelector(".gb-choice:last-child button").click();
    // JupyterLab keeps Enter from sending a form.
    if (event.key === "Enter" && event.target.matches("form input")) {
      event.preventDefault();
      event.target.form.requestSubmit();
    }
    // On a closed list, each key would choose the entry that it passes, such as the one that shows all secrets.
    if (event.target.matches("select[data-to]") && event.target.showPicker && LIST_KEYS.test(event.key) && !event.ctrlKey && !event.metaKey) {
      event.target.showPicker();
      event.preventDefault();
    }
    // In a replay the arrow keys step, wherever the focus is that does not need them itself.
    const screen = event.target.closest(".gb-timeline") ?? event.currentTarget.querySelector(".gb-watching");
    if (!screen || !STEP_KEYS[event.key] || event.altKey || event.metaKey || event.target.matches("input, select, textarea")) return;
    event.preventDefault();
    line.send(screen.querySelector(`.gb-${STEP_KEYS[event.key]}`).dataset.to);
  });
  listen("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (!event.detail) {
      if (guard.refusesKey(event)) return event.preventDefault();
      guard.note({ target: button });
    }
    // The button may have been given another meaning while it was held down.
    if (button.dataset.to) line.press((event.detail && pressed) || button.dataset.to);
    else if (button.dataset.rule) line.send(button.closest("[data-rules-to]").dataset.rulesTo, button.dataset.rule);
    else button.closest(".gb-upload")?.querySelector("input").click();
  });
  listen("input", ({ target }) => {
    if (target.matches(TEXT)) line.type(target.dataset.to, target.value);
  });
  listen("change", ({ target }) => {
    if (target.type === "file") line.upload(target);
    else if (target.type === "checkbox") line.send(target.dataset.to, target.checked);
    else if (target.matches("select[data-to]")) line.send(target.dataset.to, target.value);
  });
  listen("submit", (event) => {
    event.preventDefault();
    line.send(event.target.dataset.to, event.target.elements[0].value);
    event.target.reset();
  });
  // Keys pressed in a table are not notebook shortcuts. JupyterLab looks for this on the focused element itself.
  listen("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
  listen("focusout", () => line.flush());
}

// A finger moves a slider as it lands, also when it goes on to scroll. So it counts once it slides sideways or lifts.
function listenToSliders(listen, line) {
  let landedAt = null;
  const on = (type, handler) => listen(type, (event) => event.target.type === "range" && handler(event));
  const tell = ({ target }) => {
    landedAt = null;
    line.sendLatest(target.dataset.to, target.value);
  };
  on("keydown", () => (landedAt = null));
  on("pointerdown", (event) => (landedAt = event.pointerType === "mouse" ? null : event.clientX));
  on("pointermove", (event) => landedAt !== null && event.buttons && Math.abs(event.clientX - landedAt) > SLIDE_PIXELS && tell(event));
  on("pointerup", (event) => landedAt !== null && tell(event));
  on("pointercancel", ({ target }) => (target.value = target.defaultValue));
  on("input", (event) => landedAt === null && tell(event));
}

function download(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Once the kernel has heard everything, each input shows the kernel's value.
function showValues(root) {
  for (const input of root.querySelectorAll(":is(input, select, textarea)[data-to]")) {
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.options) input.selectedIndex = Math.max([...input.options].findIndex((option) => option.defaultSelected), 0);
    else if (input.type === "range" ? !input.matches(":active") : input.matches(`:is(${TEXT}):not(:focus)`)) input.value = input.defaultValue;
  }
}

const nextInOrder = (root) => FOCUS_ORDER.map((selector) => root.querySelector(selector)).find(Boolean);

// Where the focus goes must not depend on which button was pressed, since that may be a secret.
function moveFocus(root, focused, name, byKeyboard, hadTask) {
  if (!root.contains(document.activeElement) && document.activeElement !== document.body) return;
  // The board had the task, and now only a button can answer.
  if (byKeyboard && hadTask && !root.querySelector(".gb-takes-keys")) nextInOrder(root)?.focus();
  if (focused.isConnected && !focused.disabled && (!focused.matches("button") || focused.dataset.to === name)) return;
  // The rest of what someone is typing, or one Undo too many, must not press another button.
  if (!byKeyboard || focused.matches(`${TEXT}, :disabled`)) return root.focus({ preventScroll: true });
  const key = name?.slice(name.lastIndexOf("/"));
  const same = [...root.querySelectorAll("button[data-to]")].find((button) => button.dataset.to.endsWith(key));
  const found = same ?? nextInOrder(root);
  // A canvas that has yet to come takes the focus then.
  const next = found?.dataset.canvas ? found.firstChild : found;
  (next ?? root).focus({ preventScroll: !next });
}

// A screen reader hears only changes in a live region. So the first words of a new one are said in one that stays.
function makeAnnouncer(root, signal) {
  const announcer = Object.assign(document.createElement("div"), { className: "gb-announcer", ariaLive: "polite" });
  // Not beside the table, which the web site takes out of a hidden console.
  document.body.append(announcer);
  signal.addEventListener("abort", () => announcer.remove());
  let known = [];
  return () => {
    const regions = [...root.querySelectorAll(LIVE)];
    for (const region of regions.filter((each) => !known.includes(each))) {
      const words = { textContent: region.innerText, lang: region.closest("[lang]").lang };
      const said = announcer.appendChild(Object.assign(document.createElement("div"), words));
      setTimeout(() => said.remove(), ANNOUNCING_MS);
    }
    known = regions;
  };
}

function render({ model, el }) {
  // With no role, its name would be all the text on the table, and be read aloud when it gets the focus.
  const root = Object.assign(document.createElement("div"), { className: "gb-table", role: "group", tabIndex: -1 });
  root.dataset.part = "page";
  el.append(root);
  const [line, guard, parts, canvases, stop] = [new Line(model, root), new TapGuard(), {}, {}, new AbortController()];
  const listen = (type, handler) => root.addEventListener(type, handler, { capture: true, signal: stop.signal });
  let byKeyboard = false;
  listen("keydown", () => (byKeyboard = true));
  listen("pointerdown", () => (byKeyboard = false));
  listenToControls(listen, line, guard);
  listenToSliders(listen, line);
  const motion = new Motion(root, line, guard, listen);
  listenToBoard(listen, line, guard, motion);
  window.addEventListener("pagehide", () => line.flush(), { signal: stop.signal });

  const fill = (element) => {
    const html = parts[element.dataset.part] ?? "";
    if (element.shown !== html) {
      element.shown = html;
      morphChildren(element, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    }
    element.querySelectorAll("[data-part]").forEach(fill);
  };

  const announce = makeAnnouncer(root, stop.signal);
  let revealed = new Map();
  const show = (changed) => {
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const [name, hadTask] = [focused?.dataset.to, focused?.matches(".gb-takes-keys .gb-canvas")];
    const task = () => root.querySelector(".gb-prompt")?.textContent;
    const oldTask = task();
    Object.assign(parts, changed);
    fill(root);
    for (const shaded of root.querySelectorAll(".gb-play:has(> .gb-ending-holder) > :not(.gb-ending-holder)")) shaded.inert = true;
    // Before anything asks for the layout, or the page would be laid out twice.
    motion.update();
    announce();
    // A new task's explanation stands first.
    if (task() !== oldTask) root.querySelector(".gb-play-page")?.scrollTo(0, 0);
    if (focused) moveFocus(root, focused, name, byKeyboard, hadTask);
    for (const holder of root.querySelectorAll("[data-canvas]")) {
      (canvases[holder.dataset.canvas] ??= makeCanvas(model, holder.dataset.canvas, line)).then((canvas) => {
        canvas.ariaLabel = holder.dataset.label;
        if (!holder.isConnected || holder.firstChild) return;
        holder.append(canvas);
        if (byKeyboard && document.activeElement === root && holder.closest(".gb-takes-keys")) canvas.focus({ preventScroll: true });
      });
    }
    const before = revealed;
    revealed = new Map([...root.querySelectorAll("[data-reveal]")].map((element) => [element, element.dataset.reveal]));
    for (const [element, reason] of revealed) {
      if (!focused || before.get(element) === reason) continue;
      element.scrollIntoView({ block: element.offsetHeight > innerHeight ? "start" : "nearest" });
      const lead = byKeyboard && element.querySelector(".gb-lead");
      if (lead || element.hasAttribute("tabindex")) (lead || element).focus({ preventScroll: true });
    }
    guard.cover(line.waited);
  };

  model.on("msg:custom", (message, buffers) => {
    if (message.download) return message.tab === line.tab && download(message.download, buffers[0]);
    if (Object.keys(message.parts).length) show(message.parts);
    line.hear(message.answered);
    if (line.isSettled) showValues(root);
  });
  show(model.get("parts"));
  line.open(stop.signal);
  return () => stop.abort();
}

export default { render };
