"""The board editor's autosave. Each editor writes files of its own, so none overwrites another's work."""

import hashlib
import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from grodby_nb.contract.tools import BoardFormat
from grodby_nb.core import checks
from grodby_nb.core.data_files import read_bytes
from grodby_nb.files import atomic, autosave
from grodby_nb.files.boards.draft import Draft
from grodby_nb.files.boards.reading import Reading

_TEXTS = ("start", "cell", "photo", "source", "file_name")
_KEPT_OF_A_DRAFT = ("source", "file_name", "saved", "corners")


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


class KeptDrawing(NamedTuple):
    id: str
    kept_at: datetime
    content: dict[str, Any]


class Drawings:
    """A ruleset's drawings, for an editor that was given the board `start` in a notebook's `cell`."""

    def __init__(self, ruleset: str, board_format: BoardFormat, start: Draft, cell: str = "") -> None:
        self.folder = autosave.default_folder() / "drawings" / ruleset
        self._format, self._cell = board_format, cell
        self._start = fingerprint((start.source or json.dumps(start.as_data())).encode())

    def keep(self, draft: Draft) -> None:
        """Raises `OSError`."""
        photo = fingerprint(draft.photo) if draft.photo else ""
        if photo and not self._photo_path(photo).exists():
            atomic.write(self._photo_path(photo), draft.photo, make_folder=True)
        content = {key: getattr(draft, key) for key in _KEPT_OF_A_DRAFT}
        content |= {"start": self._start, "cell": self._cell, "photo": photo, "board": draft.as_data()}
        atomic.write(self.folder / f"{draft.id}.json", json.dumps(content).encode(), make_folder=True)

    def _newest_first(self) -> list[KeptDrawing]:
        """Other files in the folder are passed over."""
        found = []
        for path in self.folder.glob("*.json"):
            with suppress(OSError, ValueError, KeyError, TypeError):
                content = json.loads(read_bytes(path))
                content |= {key: str(content[key]) for key in _TEXTS}
                content["corners"] = checks.points(content["corners"], "corners", least=0)
                content["saved"] = list(content["saved"])
                checks.mapping(content["board"]["fields"], "fields")
                found.append(KeptDrawing(path.stem, datetime.fromtimestamp(path.stat().st_mtime), content))
        return sorted(found, key=lambda kept: kept.kept_at, reverse=True)

    def other_than(self, draft: Draft) -> list[KeptDrawing]:
        """Those with something in them, each once."""
        found: dict[str, KeptDrawing] = {}
        for kept in self._newest_first():
            board, corners, photo = (kept.content[key] for key in ("board", "corners", "photo"))
            if (board["fields"] or corners or photo) and kept.id != draft.id:
                found.setdefault(repr((board, corners, photo)), kept)
        return list(found.values())

    def to_resume(self) -> KeptDrawing | None:
        """The newest that began from `start` or was last saved as it. One from the same cell comes first."""
        found = self._newest_first()
        ours = [kept for kept in found if self._start in (kept.content["start"], *kept.content["saved"])]
        return min(ours, key=lambda kept: kept.content["cell"] != self._cell, default=None)

    def load(self, kept: KeptDrawing) -> Draft:
        content = kept.content
        draft = Draft.of(Reading(content["board"], self._format).graph, fit=False)
        for key in _KEPT_OF_A_DRAFT:
            setattr(draft, key, content[key])
        with suppress(OSError):
            draft.photo = self._photo_path(content["photo"]).read_bytes()
        return draft

    def _photo_path(self, photo: str) -> Path:
        return self.folder / f"{Path(photo).name}.jpg"
