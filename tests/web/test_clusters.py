from tests.web.dumps import PACKING


def test_a_cluster_keeps_its_config(create, read):
    config = create("configs", name="packing", text=PACKING).json()["id"]
    reply = create("clusters", name="prod", config=config)
    assert reply.status_code == 201
    assert read(f"clusters/{reply.json()['id']}")["config"] == config


def test_two_clusters_cannot_share_a_name(create):
    create("clusters", name="prod")
    reply = create("clusters", name="prod")
    assert (reply.status_code, reply.json()) == (400, {"detail": "There is already a cluster named 'prod'."})


def test_an_unknown_config_is_refused(create):
    reply = create("clusters", name="prod", config="00000000-0000-0000-0000-000000000000")
    assert (reply.status_code, *reply.json()) == (400, "config")
