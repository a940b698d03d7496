"""Lock Dice's own commands."""

from pipsmith.cli.game_flags import Commands

COMMANDS: Commands = {}
