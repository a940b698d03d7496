import subprocess
import sys

from pipsmith.games.crib.web import roll_routes
from pipsmith.games.crib.web.log.entries import entry_of
from pipsmith.games.crib.web.log.export import CSV_HEADING, as_csv, as_text
from pipsmith.tables.rooms import open_room


def test_an_export_in_many_jobs_is_the_log_as_its_tables_replay(served, client, monkeypatch):
    monkeypatch.setattr(roll_routes, "_ROLLS_A_JOB", 3)
    room = client.room("crib", name="Ada")
    api = f"/api/rooms/{room['id']}"
    for number in range(10):
        client.post(f"{api}/rolls", rank=number % 3, target=12, label=f"Door {number}")
        if number % 3 == 2:
            client.play(room, "swap 2 virtue")
    with served.site.database.writing() as connection:
        connection.exec_driver_sql("UPDATE matches SET note = '{' WHERE id = 2")
        connection.exec_driver_sql("UPDATE entries SET move = 'dance' WHERE match = 4")
    saved = open_room(served.site.database, room["id"])
    entries = [entry_of(saved, each, secrets=True) for each in saved.whole_log(secrets=True)][::-1]
    assert len(entries) == 8
    assert client.http.get(f"{api}/rolls.txt").text == as_text(entries)
    assert client.http.get(f"{api}/rolls.csv").content == (CSV_HEADING + as_csv(entries)).encode()


def test_a_worker_needs_no_web_framework_for_an_export_or_an_upload():
    modules = (
        "pipsmith.games.crib.web.log.export, pipsmith.tables.records, pipsmith.web.workers.worker"
    )
    check = f"import sys, {modules}; assert not {{'starlette', 'jinja2'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
