from tests.browser.sitter import Sitter

TABLE = """
import grodby_nb as gb
way = ["gustavs_hus", "torvet", "skolen", "kirken"]
mine = {"fields": way, "armies": {"A": {"at": "kirken", "cards": [2]}}, "hand": ["attack"]}
game = gb.new_game(position={"phase": "attack", "to_move": "gustav", "players": {"gustav": mine}})
table = gb.Table(game, bots={"grisefarmen": "greedy"}); table
"""
# How many pixels have Gustav's colour in a small square round a spot, given as shares of the canvas.
ORANGE_NEAR = """(canvas, [x, y]) => {
    const side = canvas.width / 43;
    const [left, top] = [x * canvas.width - side / 2, y * canvas.height - side * 0.75];
    const {data} = canvas.getContext("2d").getImageData(left, top, side, side);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += data.slice(i, i + 3).join() == "242,130,0";
    return count;
}"""


def test_the_supply_layer_and_a_preview_appear_on_the_board(open_notebook):
    sitter = Sitter(open_notebook([TABLE]))
    sitter.sees_a_painted_board()
    box, spot = sitter.canvas.bounding_box(), sitter.spot("torvet")

    def orange_on_the_way_home():
        return sitter.canvas.evaluate(ORANGE_NEAR, [spot["x"] / box["width"], spot["y"] / box["height"]])

    assert orange_on_the_way_home() == 0
    sitter.open_page("Map")
    sitter.root.get_by_label("Supply lines").check()
    sitter.until(lambda: orange_on_the_way_home() > 20)
    sitter.open_page("Game")
    sitter.sees("Supply lines", ".gb-legend")
    assert orange_on_the_way_home() > 20

    sitter.canvas.hover(position=sitter.spot("fyret"))
    sitter.sees("Gustav gets 1 blue more each turn (4 → 5 points).", ".gb-preview-box")
    assert sitter.history() == []
    sitter.pick("fyret")
    sitter.until(lambda: sitter.history()[:1] == ["attack A fyret"])
    assert sitter.notebook.errors == []
