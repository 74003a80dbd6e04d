import os
import re

import pytest

from tests.server.processes import Visitor, free_port

pytestmark = pytest.mark.slow


def test_the_demo_seats_a_gm_and_a_player_once_and_touches_no_real_data(fresh, tmp_path):
    unused = f"postgres://127.0.0.1:{free_port()}/real"
    server = fresh.serve("--demo", DATABASE_URL=unused, TMPDIR=str(tmp_path))
    links = re.findall(r"http://([^/\s]+)(/\S+)", server.output)
    assert len({name for name, _ in links}) == 2
    gm, player = Visitor(server), Visitor(server)
    for visitor, (_, path) in zip((gm, player), links, strict=True):
        assert visitor.submit(path).status == 302
        assert "sessionid" not in visitor.cookies
        assert Visitor(server).get(path).status == 404
    assert "Lure" in gm.get("/campaigns/1/queue").text
    assert "Mika Hoshino" in player.get("/campaigns/1").text
    assert player.get("/campaigns/1/screen").status == 403
    assert len(list(tmp_path.iterdir())) == 1
    server.process.terminate()
    server.process.wait()
    assert not fresh.data.exists()
    # Windows can only kill a process, which leaves it no time to tidy up.
    assert os.name == "nt" or list(tmp_path.iterdir()) == []
