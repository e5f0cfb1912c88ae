from playwright.sync_api import expect

from tests.browser.dumps import SHOP_NODES, pod
from tests.browser.screens import region


def test_a_long_list_fetches_and_draws_only_what_is_in_view(user, run_of):
    run = run_of([*SHOP_NODES, *(pod(f"job-{number:04}", "900", "1Mi") for number in range(3000))])
    pages = set()
    user.on("request", lambda request: pages.add(request.url) if "/decisions/" in request.url else None)
    user.goto(run)
    table = user.get_by_role("table", name="Decisions")
    expect(table).to_contain_text("job-0000")

    table.evaluate("table => table.parentElement.scrollTo(0, table.offsetHeight)")

    expect(table.get_by_role("link", name="shop/job-2999")).to_be_attached()
    expect(region(user, "Pods")).to_contain_text("3,000 of 3,000")
    assert table.get_by_role("row").count() < 50
    assert len(pages) == 2

    user.wait_for_url("**row=298*")
    user.reload()
    expect(table.get_by_role("link", name="shop/job-2999")).to_be_attached()

    user.get_by_label("Find a pod").fill("job-000")
    expect(region(user, "Pods")).to_contain_text("10 of 10")
    expect(table.get_by_role("link", name="shop/job-0000")).to_be_attached()
