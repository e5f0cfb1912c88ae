import pytest

from tests.web.dumps import PACKING


def test_a_config_is_stored_as_written(create, read):
    reply = create("configs", name="packing", text=PACKING)
    assert reply.status_code == 201
    config = read(f"configs/{reply.json()['id']}")
    assert (config["name"], config["text"], config["profiles"]) == ("packing", PACKING, ["default-scheduler"])


def test_an_invalid_config_gets_400_with_the_cause(create, read):
    reply = create("configs", name="typo", text=PACKING.replace("MostAllocated", "MostAlocated"))
    assert reply.status_code == 400
    assert "MostAlocated" in reply.json()["detail"]
    assert read("configs")["count"] == 0


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"name": "\\ud800"}', b"\xff", b"[" * 100_000], ids=range(5))
def test_a_malformed_body_gets_400(author, body):
    assert author.post("/api/v1/configs/", body, content_type="application/json").status_code == 400


def test_a_huge_body_gets_413(create):
    assert create("configs", name="huge", text="#" * 3_000_000).status_code == 413
