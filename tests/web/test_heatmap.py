def test_by_default_it_shows_cpu_by_zone_after_the_run(read, run):
    groups = read(f"runs/{run}/heatmap")["groups"]
    assert {group["name"]: (group["requested"], group["allocatable"]) for group in groups} == {
        "east": (2, 4),
        "west": (1, 8),
    }


def test_any_label_and_resource_can_be_chosen(read, run):
    (group,) = read(f"runs/{run}/heatmap", group_by="no-such-label", resource="memory")["groups"]
    assert (group["name"], group["allocatable"]) == ("", 32 * 2**30)


def test_an_unknown_resource_gets_400(viewer, run):
    reply = viewer.get(f"/api/v1/runs/{run}/heatmap/?resource=unobtainium")
    assert reply.status_code == 400
    assert "unobtainium" in reply.json()["detail"]
