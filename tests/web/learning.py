"""Pages that the coach takes a while to fill."""

from pipsmith.store.matches import Matches


def matches_of(served, client):
    return Matches(served.site.database, client.get("/api/me")["id"])


def _once_without(client, path, sign):
    for _ in range(300):  # Each request waits a second or two for the coach.
        if sign not in (answer := client.http.get(path)).text:
            return answer
    raise AssertionError(f"The coach never finished {path}.")


def caught_up(client, path="/progress/lockin"):
    return _once_without(client, path, 'id="waiting"').text


def found(client, drill):
    return _once_without(client, drill, 'id="progress"')
