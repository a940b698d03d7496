"""`copy-to-postgresql` and `change-secret`."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from pipsmith.cli.game_flags import JsonFlag
from pipsmith.cli.output import complain, print_json
from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.core.text import counted, harmless, listed
from pipsmith.store.folders import COPIED_FILE, DATABASE_FILE, data_folder


def copy_to_postgresql(
    folder: Annotated[
        Path | None, typer.Argument(help="The data folder, if it is not the usual one.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy the saved games into the empty database at PIPSMITH_DATABASE_URL."""
    from pipsmith.store.checks import require_file
    from pipsmith.store.database import Database, database_url
    from pipsmith.store.transfer import transfer
    from pipsmith.web.keys import KEY_FILE, fingerprint, key_in_use, secret
    from pipsmith.web.launch import running_server

    if not database_url():
        raise BadOption(
            "Set PIPSMITH_DATABASE_URL to the database to copy into, as in"
            " postgresql://pipsmith:PASSWORD@localhost/pipsmith."
        )
    folder = folder or data_folder()
    require_file(path := folder / DATABASE_FILE, "Name the data folder that holds them")
    key = key_in_use(folder)
    if key and (url := running_server(folder)):
        raise PipsmithError(f"These saved games are being served at {url}. Stop that server first.")
    with closing(Database()) as target:
        rows, left = transfer(path, target, fingerprint(key) if key else None, complain)
    place = str(target.backend.place)
    with suppress(OSError):
        (folder / COPIED_FILE).write_text(f"{place}\n", encoding="utf-8")
    if as_json:
        print_json({"from": str(path), "to": place, "rows": rows, "left": left})
        return
    total = counted(sum(rows.values()), "row")
    print(harmless(f"Copied {total} from {path} to {place}, and checked them."))
    if left:
        print(harmless(f"Left out, as not pipsmith's: {listed(left, most=len(left))}."))
    print("From now on, give every pipsmith this PIPSMITH_DATABASE_URL.")
    print(f"{DATABASE_FILE} is as it was. Delete it once all is well: no erasure will reach it.")
    if secret():
        print("Give every server this PIPSMITH_SECRET too, so that invitations keep working.")
    elif key:
        print("A server with any other data folder also needs the key that signs invitations:")
        print(harmless(f"  set PIPSMITH_SECRET to what {folder / KEY_FILE} holds."))
    else:
        print("If the folder's server had a PIPSMITH_SECRET, keep it, or invitations will break.")


def change_secret() -> None:
    """Have a PostgreSQL database take a new PIPSMITH_SECRET. Old invitations stop working."""
    from pipsmith.store import key_fingerprint
    from pipsmith.store.database import Database, database_url
    from pipsmith.web.keys import fingerprint, secret

    if not database_url():
        raise BadOption(
            "PIPSMITH_DATABASE_URL is not set. On SQLite, restart with the new PIPSMITH_SECRET."
        )
    if not (key := secret()):
        raise BadOption("Set PIPSMITH_SECRET to the new secret. `openssl rand -hex 32` makes one.")
    with closing(Database()) as database, database.backend.transaction("migrating") as connection:
        changed = key_fingerprint.replace(connection, fingerprint(key))
    if changed:
        print("Servers now need this PIPSMITH_SECRET. Each room has a new invitation.")
        print("Everyone stays signed in, and in their rooms.")
    else:
        print("The database already has this secret.")
