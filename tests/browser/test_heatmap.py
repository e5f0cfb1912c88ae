from playwright.sync_api import expect

from tests.browser.screens import region
from tests.support.programs import wait_for

FIRST_CELL = {"x": 20, "y": 80}
PIXEL_OF_FIRST_CELL = "canvas => [...canvas.getContext('2d').getImageData(200, 90, 1, 1).data]"


def test_zones_total_their_nodes_for_the_chosen_resource(user, shop_run):
    user.goto(f"{shop_run}/heatmap")
    groups = user.get_by_role("list", name="Totals by group").get_by_role("listitem")
    expect(groups).to_have_text(["zone-a 50% 4 of 8 cores 1 node", "zone-b 17% 1 of 6 cores 2 nodes"])

    user.get_by_label("Colour by").select_option("nvidia.com/gpu")
    user.reload()
    expect(groups.first).to_contain_text("has no nvidia.com/gpu")
    expect(groups.last).to_contain_text("0 of 2")


def test_a_node_gives_numbers_on_hover_and_its_pods_on_a_click(user, shop_run):
    user.goto(f"{shop_run}/heatmap")
    nodes = user.get_by_role("application")

    nodes.hover(position=FIRST_CELL)
    expect(user.get_by_role("tooltip")).to_contain_text("4 of 8 cores 50%")
    nodes.click(position=FIRST_CELL)
    expect(region(user, "big").get_by_role("list", name="Placed by this run")).to_have_text("shop/web")
    expect(region(user, "big").get_by_role("list", name="Already running")).to_have_text("shop/cache")


def test_the_keyboard_reaches_a_nodes_pods(user, shop_run):
    user.goto(f"{shop_run}/heatmap")
    user.get_by_role("application").press("ArrowRight")
    user.keyboard.press("Enter")

    expect(region(user, "mid").get_by_role("link")).to_have_text("shop/db")


def test_the_canvas_is_painted_again_in_the_dark(user, shop_run):
    def painted_colour():
        *colour, opacity = user.get_by_role("application").evaluate(PIXEL_OF_FIRST_CELL)
        return opacity and colour

    user.goto(f"{shop_run}/heatmap")
    light = wait_for(painted_colour, "the first paint")
    user.get_by_role("button", name="Switch to dark").click()

    assert wait_for(lambda: painted_colour() != light and painted_colour(), "another colour")
