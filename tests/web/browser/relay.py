"""A poor network between a browser and a test's server."""

import socket
import threading
import time
from contextlib import suppress

from pipsmith.web.address import LOOPBACK, listen


class Relay:
    """Pages opened at `url` go through it. Cookies take no account of ports, so they come too."""

    def __init__(self, port):
        self._port, self._listener = port, listen(LOOPBACK, 0)
        self.url = f"http://{LOOPBACK}:{self._listener.getsockname()[1]}"
        self.delay = 0
        """Seconds for which whatever the server sends is held up."""
        self._ends, self._dead, self._forgotten, self._is_cut = [], set(), set(), False
        threading.Thread(target=self._accept, daemon=True).start()

    def go_dead(self):
        """The connections made so far stay open and carry nothing. New ones work."""
        self._dead.update(self._ends)

    def cut(self):
        """Nothing gets through, old or new, and neither end is told, until `mend`."""
        self._is_cut = True
        self.go_dead()

    def mend(self):
        """The server has long given up on the old connections, and says so when one is used."""
        self._is_cut, self._forgotten = False, set(self._dead)

    def close(self):
        for end in (self._listener, *self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                self._ends.append(browser)
                self._ends.append(server := socket.create_connection((LOOPBACK, self._port)))
                if self._is_cut:
                    self._dead.update((browser, server))
                for way in ((browser, server, False), (server, browser, True)):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, slowed):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(self.delay if slowed else 0)
                if source in self._forgotten:
                    source.shutdown(socket.SHUT_RDWR)
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
