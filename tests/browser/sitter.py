"""Someone who sits at a table in the browser, and can only click, tap, type and look."""

from playwright.sync_api import expect

PATIENCE = 30_000

_FIELD_SPOTS = """(lambda it: {f: [x / it.size[0], y / it.size[1]] for f, (x, y) in it.centres.items()})(
    __import__("grodby_nb.draw.layout").draw.layout.layout_of(%s.game.match.rules.board))"""
_NEXT_STEP = """[game.here.depth, game.position()["round"], game.to_move,
    game.to_move and str(__import__("grodby_nb").bot("greedy", game.here.depth).choose(game.view()))]"""
_IS_FITTED = "canvas => Math.abs(canvas.width - canvas.getBoundingClientRect().width * devicePixelRatio) < 2"
_COLOURS_ON_CANVAS = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const colours = new Set();
    for (let i = 0; i < data.length; i += 4 * 17) colours.add(data.slice(i, i + 4).join());
    return colours.size;
}"""
# In the page, since a busy machine could delay a tap from outside until it is no double tap.
_TAP_AGAIN = """(root, gap) => root.addEventListener("pointerdown", ({clientX, clientY}) => {
    const later = new Promise(done => setTimeout(done, gap));
    const answered = new Promise(done => new MutationObserver(() => root.ariaBusy === "false" && done())
        .observe(root, {attributeFilter: ["aria-busy"]}));
    window.secondTap = Promise.all([later, answered]).then(() =>
        document.elementFromPoint(clientX, clientY).dispatchEvent(new MouseEvent("click", {bubbles: true})));
}, {capture: true, once: true})"""


class Sitter:
    """`name` is the variable that holds the table in the kernel, and `index` its place on the page."""

    def __init__(self, notebook, name="table", index=0, touch=False):
        self.notebook = notebook
        self.page = notebook.page
        self.name = name
        self.root = self.page.locator(".gb-table").nth(index)
        self.canvas = self.root.locator(".gb-canvas")
        self.prompt = self.root.get_by_role("status")
        self._touch = touch
        self._spots = None

    def ask(self, expression):
        """The value of an expression about `game`."""
        return self.notebook.evaluate(f"(lambda game: {expression})({self.name}.game)")

    def history(self):
        return self.ask("[str(action) for action in game.history]")

    def button(self, name, exact=False):
        return self.root.get_by_role("button", name=name, exact=exact)

    def wait_for_answer(self):
        """A press on a view that is about to be replaced is dropped."""
        expect(self.root).to_have_attribute("aria-busy", "false", timeout=PATIENCE)

    def press(self, name, exact=False):
        self.wait_for_answer()
        button = self.button(name, exact).first
        (button.tap if self._touch else button.click)(timeout=PATIENCE)

    def tap_twice(self, name, gap=220):
        """Two taps on the spot where the button was, whatever has come to lie there in between."""
        self.wait_for_answer()
        button = self.button(name).first
        button.hover(timeout=PATIENCE)
        box = button.bounding_box()
        self.tap_twice_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, gap)

    def tap_twice_at(self, x, y, gap):
        self.root.evaluate(_TAP_AGAIN, gap)
        self.page.mouse.click(x, y)
        self.page.evaluate("window.secondTap")
        self.wait_for_answer()
        expect(self.page.locator(".gb-tap-cover")).to_have_count(0)

    def open_page(self, name):
        self.root.locator(".gb-tabs").get_by_role("button", name=name).click()

    def spot(self, field):
        self._spots = self._spots or self.notebook.evaluate(_FIELD_SPOTS % self.name)
        box = self.canvas.bounding_box()
        return {"x": self._spots[field][0] * box["width"], "y": self._spots[field][1] * box["height"]}

    def pick(self, field):
        (self.canvas.tap if self._touch else self.canvas.click)(position=self.spot(field), timeout=PATIENCE)

    def sees(self, text, where=None):
        expect(self.root.locator(where) if where else self.root).to_contain_text(text, timeout=PATIENCE)

    def until(self, check):
        for _ in range(PATIENCE // 50):
            if value := check():
                return value
            self.page.wait_for_timeout(50)
        raise AssertionError(f"It never happened. The table says: {self.root.inner_text()}")

    def sees_a_painted_board(self):
        self.until(
            lambda: self.canvas.evaluate(_IS_FITTED) and self.canvas.evaluate(_COLOURS_ON_CANVAS) > 200
        )

    def pixels(self):
        return self.canvas.evaluate("canvas => canvas.toDataURL()")

    def hurry(self):
        self.root.get_by_label("Speed").select_option(label="Fast")

    def play_out(self, people, on_step=lambda round_number: None):
        """Plays the people's seats to the end of the game, by clicks, as the greedy bot would."""
        while True:
            depth, round_number, mover, text = self.ask(_NEXT_STEP)
            if mover is None:
                return
            on_step(round_number)
            if mover not in people:
                self._press_if_there("Continue")
                continue
            # The slider tells which moment is on screen.
            expect(self.root.get_by_role("slider")).to_have_attribute("value", str(depth), timeout=PATIENCE)
            if self.button("I am ").is_visible():
                self.press("I am ")
                expect(self.button("I am ")).to_be_hidden(timeout=PATIENCE)
            self.enter(text)
            self.until(lambda depth=depth: self._has_played(depth))

    def enter(self, text):
        verb, *args = text.split()
        if verb in ("attack", "move"):
            self._choose_army(args[0])
        if verb in ("place", "retreat", "conquer", "roll") or (
            verb in ("attack", "move") and not self._army_stands_on(args[1])
        ):
            self._clear_the_board()
            self.pick(args[-1])
        elif verb == "end" and self.root.locator(".gb-next:visible button").count():
            self.root.locator(".gb-next:visible button").click()
        elif verb in ("throw", "fight"):
            self.press((args or [verb])[0].capitalize())
        elif verb == "buy" and len(args) == 1:
            self.press(f"Buy {args[0]} card", exact=True)
        elif verb == "pick":
            self.root.locator(".gb-row button").nth(int(args[0]) - 1).click()
        elif verb in ("redeploy", "deploy") and self.button("Spread my tokens for me").is_visible():
            self.press("Spread my tokens for me")
        else:
            self.root.get_by_label("All moves").select_option(value=text)
            self.press("Play", exact=True)

    def _clear_the_board(self):
        self.wait_for_answer()
        if self.button("Continue").is_visible():
            self.press("Continue")
            expect(self.button("Continue")).to_be_hidden(timeout=PATIENCE)

    def _choose_army(self, letter):
        if self.button(f"Army {letter}", exact=True).is_visible():
            self.press(f"Army {letter}", exact=True)
            self.sees(f"Army {letter}", ".gb-chosen:visible")

    def _army_stands_on(self, field):
        armies = self.ask("game.position()['players'][game.to_move]['armies']")
        return any(army["at"] == field for army in armies.values())

    def _has_played(self, depth):
        self.wait_for_answer()
        if self.button("Do it anyway").is_visible():
            self.press("Do it anyway")
        return self.ask("game.here.depth") > depth

    def _press_if_there(self, name):
        # A result also goes away by itself, when the computer plays on.
        self.button(name).evaluate_all("buttons => buttons.forEach(button => button.click())")
        self.page.wait_for_timeout(100)
