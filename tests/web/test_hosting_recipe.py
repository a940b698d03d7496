"""The files in examples/hosting, with only their paths, names and ports changed."""

import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from pipsmith.web.address import LOOPBACK, listen
from tests.web.processes import PATIENCE, play_until, running
from tests.web.served import DIRECT, Client, eventually

pytestmark = pytest.mark.slow

RECIPE = Path(__file__).parents[2] / "examples/hosting"
SITE = "dice.example.org"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

# What Debian's nginx.conf has around the recipe's file.
MAIN_FILE = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include pipsmith.conf;
}
"""


def require(program, package):
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"It needs the package {package}.")


class Proxy:
    def __init__(self, folder):
        self.folder = folder
        with closing(listen(LOOPBACK, 0)) as plain, closing(listen(LOOPBACK, 0)) as secure:
            self._plain_port, self._port = plain.getsockname()[1], secure.getsockname()[1]
        self.url, self.plain_url = (
            f"https://{LOOPBACK}:{self._port}",
            f"http://{LOOPBACK}:{self._plain_port}",
        )
        certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
        certify += f" -keyout key -out pem -subj /CN=test -addext subjectAltName=IP:{LOOPBACK}"
        subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
        self._trust = ssl.create_default_context(cafile=folder / "pem")

    @contextmanager
    def before(self, *servers):
        text = (RECIPE / "nginx.conf").read_text()
        (upstream,) = re.findall(r"server 127.0.0.1:7477.*", text)
        for old, new in {
            upstream: "".join(upstream.replace("7477", str(each.port)) for each in servers),
            "listen 80;": f"listen {LOOPBACK}:{self._plain_port};",
            "listen 443 ": f"listen {LOOPBACK}:{self._port} ",
            f"/etc/ssl/{SITE}.pem": "pem",
            f"/etc/ssl/private/{SITE}.key": "key",
            "/var/log/nginx/": "",
            f"https://{SITE}": self.url,
        }.items():
            assert old in text
            text = text.replace(old, new)
        (self.folder / "pipsmith.conf").write_text(text)
        (self.folder / "nginx.conf").write_text(MAIN_FILE)
        with subprocess.Popen([NGINX, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]) as it:
            try:
                eventually(lambda: (self.folder / "nginx.pid").exists() or it.poll())
                yield
            finally:
                it.terminate()

    @contextmanager
    def visitor(self):
        how = {"base_url": self.url, "timeout": PATIENCE, **DIRECT, "verify": self._trust}
        with httpx.Client(**how) as http:
            client = Client(self.url, http.post("/api/visitors").json()["token"])
            client.http.close()
            http.headers.update({"authorization": f"Bearer {client.token}", "origin": self.url})
            client.http = http
            yield client

    def follow(self, client, room):
        url = f"wss://{LOOPBACK}:{self._port}{room['page']}/live"
        headers = {"authorization": f"Bearer {client.token}"}
        how = {"ssl": self._trust, "proxy": None, "max_queue": None, "open_timeout": PATIENCE}
        return connect(url, additional_headers=headers, origin=self.url, **how)


@pytest.fixture
def proxy(tmp_path):
    require(NGINX, "nginx")
    (folder := tmp_path / "nginx").mkdir()
    return Proxy(folder)


def flags_of_the_unit(url):
    unit = (RECIPE / "pipsmith.service").read_text().replace("\\\n", "")
    (flags,) = re.findall("ExecStart=.* serve (.*)", unit)
    return shlex.split(flags.replace(f"https://{SITE}", url).replace("9477", "0"))


def test_friends_play_by_invitation_through_nginx_and_two_workers(postgresql, proxy, monkeypatch):
    monkeypatch.setenv("PIPSMITH_SECRET", "5f1c09aa" * 8)
    with (
        running(*flags_of_the_unit(proxy.url)) as server,
        proxy.before(server),
        proxy.visitor() as host,
        proxy.visitor() as guest,
    ):
        assert len(server.workers()) == 2
        seats = [{"name": "Ada"}, {"player": "open"}]
        room = host.room("lockin", seats=seats, options={"rounds": 1}, seed=7)
        invitation = host.get(f"/api/rooms/{room['id']}/invitation")
        path = urlsplit(invitation["link"]).path
        moved = httpx.get(proxy.plain_url + path, **DIRECT)
        assert moved.headers["location"] == invitation["link"] == proxy.url + path
        assert "Ada" in guest.http.get(path).text
        guest.join(host, room, "Ben")
        with proxy.follow(guest, room) as page:
            match = host.post(f"/api/rooms/{room['id']}/start")["match"]
            while match["status"] == "live":
                mover = (host, guest)[match["actor"]]
                match = mover.play(room, mover.match(room)["moves"][-1])
            eventually(lambda: json.loads(page.recv()).get("number") == match["number"])
        del guest.http.headers["authorization"]
        assert "Secure" in guest.http.get("/api/me").headers["set-cookie"]
        server.stop()
        assert guest.http.get(path).status_code == 502
        logs = [server.log, *(each.read_text() for each in proxy.folder.glob("*.log"))]
    assert invitation["code"] not in "".join(logs)


def test_two_servers_behind_nginx_are_restarted_in_turn_with_no_move_refused(postgresql, proxy):
    enough = Event()
    with ExitStack() as stack:
        servers = [stack.enter_context(running()) for _ in range(2)]
        stack.enter_context(proxy.before(*servers))
        player, watcher = (stack.enter_context(proxy.visitor()) for _ in range(2))
        room = watcher.room("lockin")
        playing = stack.enter_context(ThreadPoolExecutor()).submit(play_until, player, enough)
        stack.callback(enough.set)
        with proxy.follow(watcher, room) as page:
            page.recv(PATIENCE)
            for server in servers:
                server.stop()
                stack.enter_context(running(port=server.port))
            with pytest.raises(ConnectionClosed, match="1012"):
                eventually(lambda: not page.recv())
        enough.set()
        assert playing.result() > 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="It needs systemd.")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = (RECIPE / "pipsmith.service").read_text()
    (copy := tmp_path / "pipsmith.service").write_text(
        unit.replace("/opt/pipsmith/bin/pipsmith", sys.executable)
    )
    done = subprocess.run(["systemd-analyze", "verify", copy], capture_output=True, text=True)
    assert (done.returncode, "pipsmith.service" in done.stderr) == (0, False), done.stderr
