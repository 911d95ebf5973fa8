"""Chance as a pure function of the seed."""

from hashlib import blake2b


class Luck:
    """The nth draw from a source is always the same, so an undo cannot be used to draw again."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def pick(self, source: str, nth: int, among: int) -> int:
        digest = blake2b(f"{self.seed}/{source}/{nth}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "big") % among
