from asgiref.sync import sync_to_async

from games.core import groups


class Layer:
    def __init__(self):
        self.sent = []

    async def group_send(self, group, message):
        if group == "down":
            raise ConnectionError("no Redis")
        self.sent.append((group, message))


async def test_a_page_tells_groups_after_its_answer_and_a_job_at_once(monkeypatch, caplog):
    layer, tell = Layer(), sync_to_async(groups.send_to_group)
    monkeypatch.setattr(groups, "get_channel_layer", lambda: layer)
    async with groups.deferred_group_messages():
        await tell("down", {})
        await tell("table", {"revision": 1})
        assert layer.sent == []
    assert layer.sent == [("table", {"revision": 1})]
    assert "no Redis" in caplog.text
    await tell("table", {"revision": 2})
    assert layer.sent[1:] == [("table", {"revision": 2})]
