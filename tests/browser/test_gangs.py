from playwright.sync_api import expect

from schedviz.analysis.weights.presets import with_preset
from schedviz.demo.training import training_dump
from schedviz.engine.config import default_config
from schedviz.engine.config.writing import to_yaml
from tests.browser.screens import region


def test_a_gang_leads_to_its_racks_or_to_why_it_does_not_fit(user, server):
    text = to_yaml(with_preset(default_config(), "default-scheduler", "volcano"))
    config = server.json("POST", "configs/", json={"name": "Volcano", "text": text})
    files = {"file": ("training.json", training_dump())}
    upload = server.json("POST", "snapshots/", files=files, data={"run": "true", "config": config["id"]})
    run = "runs/" + server.ended(f"snapshots/{upload['id']}/")["latest_run"]
    user.goto(f"/{run}")
    rows = region(user, "Gangs").get_by_role("row")

    rows.filter(has_text="fine-tune").get_by_role("link").click()
    gang = user.get_by_role("group", name="research/fine-tune")
    expect(gang).to_contain_text("3 racks · 6 nodes")
    user.get_by_role("slider").press("Home")
    expect(gang).to_contain_text("None of its pods has a node")

    user.get_by_role("link", name="Overview").click()
    rows.filter(has_text="7 fitted").get_by_role("link").click()
    expect(region(user, "Verdict")).to_contain_text("only 7 of the 8 pods that it needs fitted")

    fitted = server.json("GET", f"{run}/decisions/?search=pretrain")["results"][0]["pod"]
    user.goto(f"/{run}/pods/{fitted}")
    region(user, "Fixes").get_by_role("link", name="research/pretrain").click()
    expect(region(user, "Fixes").get_by_role("button", name="Try it").first).to_be_visible()
