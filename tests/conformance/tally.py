"""A count, by release and family, of the cases on which schedviz agrees with the real scheduler."""

from collections import Counter, defaultdict

from rich.console import Console
from rich.table import Table

from tests.conformance.case_files import release_of

COLUMNS = ("Decisions", "Cases", "Agree", "Differ")


class Tally:
    def __init__(self):
        self.rows = defaultdict(Counter)
        self.differing = []

    def add(self, case, difference):
        family, _, seed = case["name"].rpartition("-")
        row = self.rows[release_of(case), family if seed.isdigit() else "stories"]
        row.update({"Decisions": len(case["expected"]), "Cases": 1, "Differ" if difference else "Agree": 1})
        if difference:
            self.differing.append(case)
            print(f"{case['name']} ({case['kubernetes']}): {difference}", flush=True)

    def show(self):
        total = sum(self.rows.values(), Counter())
        table = Table("Release", "Family", box=None, show_footer=True)
        for column in COLUMNS:
            table.add_column(column, footer=str(total[column]), justify="right")
        for names, row in sorted(self.rows.items()):
            table.add_row(*names, *(str(row[column]) for column in COLUMNS))
        Console().print(table)
