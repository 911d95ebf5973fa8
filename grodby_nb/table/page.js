// Small mends that only the browser can make. The table also works without them.
(() => {
  const bringIntoView = (part) => setTimeout(() => part()?.closest(".gb-table").scrollIntoView({ block: "nearest" }), 500);
  // JupyterLab hands the script the `element` that it is shown in.
  if (typeof element !== "undefined") bringIntoView(() => element.closest(".gb-table")?.querySelector(".gb-start"));

  if (window.grodbyTableMends) return;
  window.grodbyTableMends = true;

  const isBoard = (event) => event.target.classList?.contains("gb-canvas");
  const listen = (type, handler) => document.addEventListener(type, handler, { capture: true });
  const keepFromCanvas = (event) => event.stopPropagation();

  listen("click", (event) => {
    const table = event.target.closest?.(".gb-begin")?.closest(".gb-table");
    if (table) bringIntoView(() => table);
  });

  // ipycanvas swallows these, which would stop scrolling and zooming and trap the Tab key.
  // A tap still arrives, as a mouse press.
  for (const type of ["wheel", "touchstart", "touchmove", "touchend"]) {
    listen(type, (event) => isBoard(event) && keepFromCanvas(event));
  }
  const BOARD_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " "];
  listen("keydown", (event) => event.isTrusted && isBoard(event) && !BOARD_KEYS.includes(event.key) && keepFromCanvas(event));
  listen("mousedown", (event) => isBoard(event) && event.button !== 0 && keepFromCanvas(event));

  // ipycanvas takes the focus before it reads where a click fell, and a scroll in between would move the click.
  // Focusing is also slow, so it waits until the click has been sent.
  listen("mousedown", (event) => {
    if (!isBoard(event)) return;
    const focus = HTMLElement.prototype.focus.bind(event.target, { preventScroll: true });
    event.target.focus = () => queueMicrotask(focus);
  });

  // A canvas with just the screen's pixels is as sharp as a larger one, and far quicker to repaint.
  const tell = (canvas, key) => canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const fit = (canvas) => {
    if (canvas.fitting) return;
    const measure = () => {
      const pixels = Math.ceil(canvas.getBoundingClientRect().width * devicePixelRatio);
      if (pixels && pixels !== canvas.asked) tell(canvas, `pixels ${(canvas.asked = pixels)}`);
    };
    canvas.fitting = new ResizeObserver(() => {
      clearTimeout(canvas.settling);
      canvas.settling = setTimeout(measure, 150);
    });
    canvas.fitting.observe(canvas);
    new MutationObserver(() => tell(canvas, "resized")).observe(canvas, { attributeFilter: ["width", "height"] });
  };
  document.querySelectorAll(".gb-fitted").forEach(fit);
  listen("animationstart", ({ target }) => target.classList?.contains("gb-fitted") && fit(target));

  // A download starts by itself only when it was just asked for, not when a reloaded page shows its link.
  let wasClicked = false;
  listen("click", (event) => (wasClicked ||= event.isTrusted && Boolean(event.target.closest?.(".gb-table"))));
  const fetched = new Set();
  listen("animationstart", ({ target }) => {
    if (!target.classList?.contains("gb-download") || fetched.has(target.dataset.token)) return;
    fetched.add(target.dataset.token);
    if (wasClicked) target.click();
  });

  // A link to a rule reaches the kernel through a hidden text box. The focus then follows to the rule.
  let asked = 0;
  let following = null;
  listen("click", (event) => {
    const link = event.target.closest?.(".gb-rule-link");
    following = link?.closest(".gb-table");
    const box = following?.querySelector(".gb-rule-wanted input");
    if (!box) return;
    box.value = `${link.dataset.rule} ${Date.now()}-${asked++}`;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  });
  listen("animationstart", ({ target }) => {
    if (!target.classList?.contains("gb-rule-card")) return;
    target.closest(".gb-reading").scrollTop = 0;
    if (following?.contains(target)) target.focus();
    following = null;
  });

  // In a replay the arrow keys step, wherever the focus is that does not need them itself.
  const STEP_KEYS = { ArrowLeft: "action-back", ArrowRight: "action-on", ArrowUp: "turn-back", ArrowDown: "turn-on" };
  listen("keydown", (event) => {
    const screen = event.target.closest?.(".gb-watching, .gb-timeline");
    if (!screen || !STEP_KEYS[event.key] || event.target.matches("canvas, input, select, textarea")) return;
    event.stopPropagation();
    event.preventDefault();
    screen.querySelector(`.gb-${STEP_KEYS[event.key]}`).click();
  });

  // Every mouse move is a message to the kernel, and a queue of them would hold up a click.
  let resting = null;
  let latest = null;
  listen("mousemove", (event) => {
    if (!isBoard(event) || !event.isTrusted) return;
    if (resting) {
      latest = event;
      return keepFromCanvas(event);
    }
    resting = setTimeout(() => {
      latest?.target.dispatchEvent(new MouseEvent("mousemove", latest));
      resting = latest = null;
    }, 60);
  });
  listen("mouseout", () => (latest = null));

  // Keys pressed in a table are not notebook shortcuts, and the focus stays in it when its button goes away.
  let byKeyboard = false;
  listen("keydown", (event) => (byKeyboard ||= event.isTrusted));
  listen("pointerdown", () => (byKeyboard = false));
  const watched = new WeakSet();
  listen("focusin", (event) => {
    const table = event.target.closest?.(".gb-table");
    if (!table) return;
    table.lastFocused = event.target;
    event.target.dataset.lmSuppressShortcuts = "true";
    const label = table.querySelector("[data-board-label]")?.dataset.boardLabel;
    if (label) table.querySelector(".gb-canvas")?.setAttribute("aria-label", label);
    if (watched.has(table)) return;
    watched.add(table);
    new MutationObserver(() => {
      const last = table.lastFocused;
      const isGone = !last.isConnected || last.disabled || (byKeyboard && !last.offsetParent);
      if (!byKeyboard || !isGone || ![last, document.body].includes(document.activeElement)) return;
      const buttons = table.querySelectorAll(".gb-choices button, .gb-begin");
      [...buttons].find((button) => button.offsetParent)?.focus({ preventScroll: true });
    }).observe(table, { subtree: true, childList: true, attributeFilter: ["class", "disabled"] });
  });
})();
