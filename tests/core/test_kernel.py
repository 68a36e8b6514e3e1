import _thread
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from mazesmith.core import graph
from mazesmith.core.kernel import beat, forced, kernel, new_pulse, watched


@kernel
def endless(pulse, scratch):
    while beat(pulse, 1):
        scratch[0] += 1


def test_a_compiled_kernel_reports_progress_and_stops_at_ctrl_c():
    shares = []

    def press_ctrl_c_once_running(share):
        if share:
            shares.append(share)
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt), forced("compiled"), watched(press_ctrl_c_once_running):
        endless(new_pulse(4, 0), np.zeros(1))
    assert shares == [0.25, 1]
    for thread in threading.enumerate():
        if thread.name == "mazesmith kernel":
            thread.join(30)
            assert not thread.is_alive()


@pytest.mark.parametrize("cells", [1, 2, 40, 900])
def test_the_stand_in_gives_what_the_kernel_gives(cells):
    edges = np.random.default_rng(cells).integers(cells, size=(cells * 2 // 3, 2), dtype=np.int32)
    with forced("interpreted"):
        slots = graph._fill_slots(cells, edges)
    np.testing.assert_equal(slots, graph._fill_slots.__wrapped__(cells, edges))


@pytest.mark.sweep(keep=0)
def test_the_first_compiling_is_announced_once(tmp_path):
    command = [
        sys.executable,
        *["-m", "mazesmith", "make", "--grid", "400x100", "--algorithm", "prim", "-o", "a.txt"],
    ]
    own = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    said = [subprocess.run(command, env=own, capture_output=True).stderr for _ in range(2)]
    assert [it.count(b"Compiling") for it in said] == [1, 0]
