"""Short games among several people, and a search of all that the database holds."""

import io
from zipfile import ZipFile

from sqlalchemy import func, select
from websockets.exceptions import ConnectionClosed

from pipsmith.store.schema import metadata
from tests.web.served import match_path


def gather(host, name, guests, *, start=True):
    """One round of Lock In. `guests` are clients by name."""
    seats = [{"name": name}, *({"player": "open"} for _ in guests)]
    room = host.room("lockin", seats=seats, options={"rounds": 1}, seed=7)
    for each, guest in guests.items():
        guest.join(host, room, each)
    return host.post(f"{path_of(room)}/start") if start else room


def path_of(room):
    return f"/api/rooms/{room['id']}"


def play_out(room, *clients):
    """It gives the room as it is at the end."""
    while (match := clients[0].match(room))["status"] == "live":
        for client in clients:
            if (own := client.match(room))["yours"]:
                client.play(room, "stop" if "stop" in own["moves"] else own["moves"][0])
                break
        else:
            clients[0].get(f"{match_path(room, match)}?after={match['number']}")
    return clients[0].get(path_of(room))


def status(client, method, path):
    return client.http.request(method, path).status_code


def closed_as(socket):
    try:
        while True:
            socket.recv(20)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def in_history(client, room):
    return f'"{match_path(room).removeprefix("/api")}/review"' in client.http.get("/games").text


def downloaded(client):
    answer = client.http.get("/api/me/data")
    assert answer.status_code == 200, answer.text
    with ZipFile(io.BytesIO(answer.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def all_saved(served):
    """Every value of every table, as text."""
    rows = (served.site.database.rows(select(table)) for table in metadata.sorted_tables)
    return repr(list(rows))


def counts(served):
    """Of the tables that have any rows."""
    database = served.site.database
    every = {name: select(func.count()).select_from(it) for name, it in metadata.tables.items()}
    return {name: count for name, query in every.items() if (count := database.value(query))}
