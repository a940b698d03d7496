"""`backup` and `restore`."""

import os
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from pipsmith.cli.game_flags import JsonFlag
from pipsmith.cli.output import print_json
from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.core.text import harmless
from pipsmith.store.folders import data_folder, database_path

_DATABASE = '--dbname="$PIPSMITH_DATABASE_URL"'
"""Left for the shell to fill in, as it may hold a password."""


def backup(
    file: Annotated[Path, typer.Argument(help="A new file to copy the saved games to.")],
    as_json: JsonFlag = False,
) -> None:
    """Copy every saved game, safely, even while people play."""
    from pipsmith.store.backup import back_up, holds_games
    from pipsmith.store.database import LOCK_WAIT, database_url

    if os.path.lexists(file):
        raise BadOption(harmless(f"Cannot write {file}: it exists. Give a new file's name."))
    if database_url():
        dump = f"pg_dump --format=custom --no-unlogged-table-data {_DATABASE} --file={_word(file)}"
        raise BadOption(f"These saved games are in PostgreSQL. To back them up, run: {dump}")
    path = database_path()
    back_up(path, file, LOCK_WAIT)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size, "from": str(path)})
    else:
        print(harmless(f"Copied {path} to {file}. pipsmith restore puts it back."))
        if not holds_games(file):
            # Any command makes an empty database wherever it is pointed.
            print("It holds no games. If it should, check PIPSMITH_HOME.", file=sys.stderr)


def restore(
    file: Annotated[Path, typer.Argument(help="A copy that pipsmith backup made.")],
    as_json: JsonFlag = False,
) -> None:
    """Go back to a backup. The saved games that it replaces are kept aside."""
    from pipsmith.store.database import database_url
    from pipsmith.store.restore import restore as restore_database
    from pipsmith.web.launch import running_server

    if database_url():
        raise BadOption(
            "These saved games are in PostgreSQL. To go back to a file that pg_dump made, stop"
            " every server, set PIPSMITH_DATABASE_URL to a new, empty database, and run: pg_restore"
            f" --single-transaction --no-owner --no-privileges {_DATABASE} {_word(file)}"
        )
    if url := running_server(data_folder()):
        raise PipsmithError(f"These saved games are being served at {url}. Stop that server first.")
    path = database_path()
    kept = restore_database(file, path)
    if as_json:
        size = path.stat().st_size
        kept_at = str(kept) if kept else None
        print_json({"file": str(file), "bytes": size, "to": str(path), "kept": kept_at})
    else:
        print(harmless(f"Restored {file} to {path}."))
        if kept:
            print(harmless(f"What was there is kept in {kept.parent}."))


def _word(file: Path) -> str:
    """As a shell needs it, and never to be taken for a flag."""
    name = harmless(str(file))
    return shlex.quote(f"./{name}" if name.startswith("-") else name)
