import subprocess
import sys

import pytest

# A process's start pickles `prepare`, so this presses Ctrl-C in the middle of the first start.
INTERRUPTED_START = """
import os, signal, threading, time
import psutil
from pipsmith.processes import Processes

class Interrupting:
    starts = 0

    def __call__(self):
        pass

    def __reduce__(self):
        if not self.starts:
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.2)
        self.starts += 1
        return Interrupting, ()

signal.signal(signal.SIGINT, signal.default_int_handler)
# As NumPy's do, another thread takes a signal that the starting one blocks.
threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
prepare = Interrupting()
try:
    Processes(2, prepare)
except KeyboardInterrupt:
    left = [each for each in psutil.Process().children() if "popen_loky" in str(each.cmdline())]
    print(prepare.starts, len(left))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It needs signals.")
def test_ctrl_c_lets_a_start_finish_and_then_leaves_no_process():
    command = [sys.executable, "-c", INTERRUPTED_START]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("2 0\n", "")
