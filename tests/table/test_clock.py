import asyncio
import gc
import threading
from unittest.mock import patch

import pytest

from grodby_nb.table import clock


def test_a_click_from_another_thread_is_done_on_the_loop_before_that_thread_goes_on(monkeypatch):
    monkeypatch.setattr(clock, "_MOST_SECONDS_TO_WAIT", 60)
    seen = []

    def click(table_clock):
        table_clock.run(lambda: seen.append(threading.current_thread()))
        seen.append("went on")

    async def table():
        await asyncio.to_thread(click, clock.Clock(seen.append))

    asyncio.run(table())
    assert seen == [threading.current_thread(), "went on"]


def test_a_thread_waits_only_once_for_a_loop_that_a_cell_holds_and_loses_nothing():
    seen, waits = [], []

    class Event(threading.Event):
        def wait(self, timeout=None):
            waits.append(timeout)

    async def table():
        table_clock = clock.Clock(seen.append)
        thread = threading.Thread(target=lambda: [table_clock.run(seen.append, n) for n in range(20)])
        with patch.object(threading, "Event", Event):
            thread.start()
            thread.join()
        await asyncio.sleep(0)

    asyncio.run(table())
    assert (len(waits), seen) == (1, list(range(20)))


@pytest.mark.parametrize("was_on", [True, False])
def test_the_garbage_collector_is_left_as_it_was_found_also_after_an_error(was_on, request):
    request.addfinalizer(gc.enable)
    (gc.enable if was_on else gc.disable)()
    with pytest.raises(RuntimeError, match="collecting: False"), clock.uninterrupted():
        raise RuntimeError(f"collecting: {gc.isenabled()}")
    assert gc.isenabled() == was_on
