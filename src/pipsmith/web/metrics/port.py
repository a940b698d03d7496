"""The loopback port that Prometheus reads. It shares no thread or socket with the tables."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

import psutil  # type: ignore[import-untyped,unused-ignore]
from prometheus_client import CollectorRegistry, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from pipsmith.web.address import LOOPBACK, cannot_listen

ServerPids = Callable[[], Collection[int]]


class _Usage(Collector):
    """Of this process and all below it. The library's own collector knows only one process."""

    def __init__(self, servers: ServerPids) -> None:
        self._servers = servers
        self._seen: dict[psutil.Process, float] = {}
        self._seconds = {"server": 0.0, "other": 0.0}
        self._lock = threading.Lock()

    def collect(self) -> Iterator[Metric]:
        with self._lock:
            memory, seconds = self._measure(), dict(self._seconds)
        for family, values in (
            (CounterMetricFamily("pipsmith_cpu_seconds", "CPU time.", labels=["kind"]), seconds),
            (GaugeMetricFamily("pipsmith_memory_bytes", "Resident size.", labels=["kind"]), memory),
        ):
            for kind, value in values.items():
                family.add_metric([kind], value)
            yield family

    def _measure(self) -> dict[str, float]:
        """Time is added up as it is seen, so the total does not fall when a process ends."""
        own, servers = psutil.Process(), self._servers()
        memory, seen = dict.fromkeys(self._seconds, 0.0), {}
        for process in (own, *own.children(recursive=True)):
            kind = "server" if process.pid in servers else "other"
            with suppress(psutil.Error):
                seen[process] = sum(process.cpu_times()[:2])
                self._seconds[kind] += seen[process] - self._seen.get(process, 0)
                memory[kind] += process.memory_info().rss
        self._seen = seen
        return memory


@contextmanager
def metrics_served(port: int, servers: ServerPids) -> Iterator[str]:
    """Gives the address. Use it within `shared_between_processes`."""
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(_Usage(servers))
    try:
        server, _ = start_http_server(port, LOOPBACK, registry)
    except OSError as error:
        raise cannot_listen(LOOPBACK, port, error) from None
    try:
        yield f"http://{LOOPBACK}:{server.server_port}/metrics"
    finally:
        server.shutdown()
        server.server_close()
