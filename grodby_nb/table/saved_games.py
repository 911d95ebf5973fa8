"""Offers to open a game that is already on the disk: an autosave, or one of our samples."""

from functools import partial

from grodby_nb.core.data_files import DATA
from grodby_nb.core.text import Translator
from grodby_nb.files import autosave
from grodby_nb.scene.presenter import Choice
from grodby_nb.table.buttons import Offer
from grodby_nb.table.frame import Frame

_MOST_OFFERED = 4


def offers_to_resume(frame: Frame, say: Translator) -> list[Offer]:
    offers: list[Offer] = []
    for saved in autosave.saved_games(frame.saves)[:_MOST_OFFERED] if frame.saves else ():
        facts = {"names": saved.names, "round": saved.round, "time": f"{saved.saved_at:%Y-%m-%d %H:%M}"}
        label = say("files.watch_saved" if saved.is_over else "files.resume", **facts)
        offers.append(
            (Choice(label, look="chip" if saved.is_over else "plain"), partial(frame.resume, saved.path))
        )
    return offers


def offer_of_latest(frame: Frame, say: Translator) -> Offer | None:
    """For a table that is made with a new game, as when its cell is run again after a restart."""
    return next((offer for offer in offers_to_resume(frame, say)[:1] if offer[0].look == "plain"), None)


def offers_of_samples(frame: Frame, say: Translator, ruleset: str) -> list[Offer]:
    def open_sample(name: str) -> None:
        frame.open_record((folder / f"{name}.json").read_bytes(), name)

    folder = DATA / "games" / ruleset
    names = [path.stem for path in sorted(folder.glob("*.json"))]
    return [(Choice(say(f"samples.{name}"), look="chip"), partial(open_sample, name)) for name in names]
