from threading import Event

from spellwright.serving.server import InterruptibleEvent, Server


def test_the_main_loop_never_waits_without_an_end_which_windows_could_not_interrupt(monkeypatch):
    server = Server(address="127.0.0.1", local="127.0.0.1", port=8000, workers=1, ready=print)
    event, spells = server.main_loop_interrupt, []
    assert isinstance(event, InterruptibleEvent)
    monkeypatch.setattr(Event, "wait", lambda self, timeout=None: spells.append(timeout) or len(spells) == 3)
    assert event.wait()
    assert spells == [0.5, 0.5, 0.5]
