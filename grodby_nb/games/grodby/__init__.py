"""Spillet om Grødby."""

from grodby_nb.contract.definition import GameDefinition
from grodby_nb.games.grodby.rules.ruleset import Grodby

GAME = GameDefinition(
    Grodby,
    data_options={"board": "boards", "prices": "prices", "cards": "cards"},
    repeated_verbs=("buy", "assign", "withdraw"),
    presenter="grodby_nb.games.grodby.ui.presenter:GrodbyPresenter",
    bookkeeper="grodby_nb.games.grodby.ui.bookkeeper:GrodbyBookkeeper",
    editor="grodby_nb.games.grodby.ui.editor:GrodbyEditor",
    encoding="grodby_nb.games.grodby.rules.encoding:GrodbyEncoding",
    calculator="grodby_nb.games.grodby.ui.calculator:GrodbyCalculator",
    board_format="grodby_nb.games.grodby.ui.board_format:BOARD_FORMAT",
    set_form="grodby_nb.games.grodby.ui.set_form:SET_FORM",
    print_set="grodby_nb.games.grodby.printing:PRINT_SET",
)
