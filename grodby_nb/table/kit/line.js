// Messages to the kernel. They keep their order, and each is answered. None holds null, which is not None in Pyodide.
// page.py puts this file before page.js.

const TYPING_PAUSE_MS = 250;
const PATIENCE_MS = 5000;
// After so long with no answer, the same button again means "did you hear me?".
const STALLED_MS = 2000;
// Jupyter drops the connection for a message over 10 MiB.
const PIECE_BYTES = 2 ** 21;

class Line {
  tab = Math.random().toString(36).slice(2);
  sent = 0;
  answered = 0;
  typed = null;
  latest = null;
  pressed = null;
  waitingSince = null;
  // The last text of each box that the kernel is not known to have heard.
  unheard = new Map();

  constructor(model, root) {
    Object.assign(this, { model, root });
  }

  get isSettled() {
    return this.answered === this.sent && !this.typed && !this.latest;
  }

  get waited() {
    return this.waitingSince === null ? 0 : performance.now() - this.waitingSince;
  }

  open(signal) {
    this.model.on("comm_live_update", () => this.root.classList.add("gb-no-answer", "gb-stopped"));
    const connection = this.model.widget_manager.kernel?.connectionStatusChanged;
    const follow = (_, status) => (status === "connected" ? this.catchUp() : this.wait());
    connection?.connect(follow);
    signal.addEventListener("abort", () => connection?.disconnect(follow));
    this.send("hello");
  }

  send(to, value, more = {}, buffers = []) {
    if (this.root.classList.contains("gb-stopped")) return;
    this.flush();
    this.model.send({ tab: this.tab, number: ++this.sent, to, value, ...more }, undefined, buffers);
    this.root.ariaBusy = "true";
    const text = this.unheard.get(to);
    if (text) Object.assign(text, { number: this.sent, first: text.first ?? this.sent });
    this.wait();
  }

  wait() {
    this.waitingSince ??= performance.now();
    this.patience ??= setTimeout(() => this.root.classList.add("gb-no-answer"), PATIENCE_MS);
  }

  press(to) {
    const isAgain = to === this.pressed?.to && this.pressed.number > this.answered;
    const since = isAgain ? this.pressed.since : performance.now();
    if (Math.min(this.waited, performance.now() - since) > STALLED_MS) return;
    this.send(to);
    this.pressed = { to, number: this.sent, since };
  }

  // What was on its way when the connection broke is lost, in both directions, and only changes are sent.
  catchUp() {
    this.flush();
    for (const [to, { value, first }] of this.unheard) this.send(to, value, { repeats: first });
    this.send("hello");
    this.send("canvas");
  }

  type(to, value) {
    if (this.typed?.[0] !== to) this.flush();
    this.typed = [to, value];
    this.unheard.set(to, { value, number: Infinity });
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.flush(), TYPING_PAUSE_MS);
  }

  // For a drag or a moving mouse: only the latest place waits, so that no queue holds up a click.
  sendLatest(to, value) {
    if (this.answered === this.sent) this.send(to, value);
    else this.latest = [to, value];
  }

  flush() {
    const waiting = [this.typed, this.latest];
    this.typed = this.latest = null;
    for (const message of waiting) if (message) this.send(...message);
  }

  hear(answered) {
    if (!answered?.[this.tab]) return;
    this.answered = answered[this.tab];
    for (const [to, { number }] of this.unheard) if (number <= this.answered) this.unheard.delete(to);
    this.patience = clearTimeout(this.patience);
    this.waitingSince = null;
    this.root.classList.remove("gb-no-answer");
    if (this.answered !== this.sent) return this.wait();
    this.root.ariaBusy = "false";
    if (this.latest) this.flush();
  }

  async upload(input) {
    const [file, { to, mostMb }] = [input.files[0], input.dataset];
    input.value = "";
    if (file.size > mostMb * 1e6) return this.send("too_large", { name: file.name, most: mostMb });
    const bytes = await file.arrayBuffer();
    for (let start = 0; start < bytes.byteLength; start += PIECE_BYTES) {
      this.send("piece", start, {}, [bytes.slice(start, start + PIECE_BYTES)]);
    }
    this.send(to, file.name, { file: true });
  }
}
