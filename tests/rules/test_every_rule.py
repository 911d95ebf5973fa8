import re
import tomllib
from pathlib import Path

from grodby_nb.core.data_files import DATA

HERE = Path(__file__).parent
STANDINGS = tomllib.loads((DATA / "rules" / "grodby.toml").read_text(encoding="utf-8"))


def test_every_rule_id_has_a_test():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    assert {rule.upper() for rule in re.findall(r"^def test_([a-z]\d+)_", source, re.M)} == set(STANDINGS)


def test_the_rules_page_gives_every_rule_its_standing():
    page = (HERE.parents[1] / "docs" / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([A-Z]\d+) \|[^|]+\| ([a-z, ]+) \|", page, re.M)
    assert {rule: standing.split(", ") for rule, standing in rows} == STANDINGS
