"""The live table: widgets only, with no rules in them."""

from grodby_nb.table.table import Table

__all__ = ["Table"]
