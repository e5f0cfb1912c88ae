"""Finding things as a user does: by role and name."""

from playwright.sync_api import expect


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def tile(page, outcome):
    return page.get_by_role("group", name="Outcomes").get_by_role("button", name=outcome)


def choose_files(page, *files):
    page.get_by_label("Cluster dump files").set_input_files(files)


def expect_scores(page, node, plugin, numbers):
    """Raw, normalised, weight, points, and the difference from the rival."""
    row = page.get_by_role("table", name=f"Scores of {node}").get_by_role("row").filter(has_text=plugin)
    for index, number in enumerate(numbers.split()):
        expect(row.get_by_role("cell").nth(index)).to_have_text(typeset(number))


def typeset(text):
    """Lets a test write the page's typographic signs in ASCII."""
    return text.replace("-", "\N{MINUS SIGN}").replace("*", "\N{MULTIPLICATION SIGN}")
