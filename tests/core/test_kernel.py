import _thread
import threading

import numpy as np
import pytest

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
