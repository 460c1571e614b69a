"""Checks that hold for every command, so that a new one can't miss them."""

from pathlib import Path

import pytest
from discord import AppCommandOptionType, app_commands

from bot.cli.main import main
from bot.demo.server import controls

DOCS = Path(__file__).parents[2] / "docs"
OPEN_TO_ALL = {
    "calc", "challenge", "expected", "help", "history", "ladder list", "leaderboard",
    "match pending", "match show", "matchup", "night", "privacy", "rating", "report", "stats",
    "teams", "versus", "tier list",
    "tournament",
}  # fmt: skip


@pytest.fixture
def commands(simulation):
    found = simulation.bot.tree.walk_commands()
    return [command for command in found if isinstance(command, app_commands.Command)]


def check_limits(node, depth=0):
    """Returns the characters that count towards a command's 8000."""
    assert 1 <= len(node["name"]) <= 32 and node["name"] == node["name"].lower()
    assert 1 < len(node["description"]) <= 100 and not node["description"].endswith("…"), node
    options, choices = node.get("options", []), node.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25 and depth <= 3
    assert not (choices and node.get("autocomplete"))
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    texts = [str(text) for choice in choices for text in (choice["name"], choice["value"])]
    assert all(len(text) <= 100 for text in texts)
    own = sum(map(len, [node["name"], node["description"], *texts]))
    return own + sum(check_limits(option, depth + 1) for option in options)


async def test_commands_keep_to_discords_limits(simulation):
    tree = simulation.bot.tree
    payloads = [command.to_dict(tree) for command in tree.get_commands()]
    slash = [payload for payload in payloads if payload["type"] == 1]
    assert 10 < len(slash) <= 100 and len(payloads) - len(slash) <= 15
    for payload in slash:
        assert check_limits(payload) <= 8000


async def test_every_command_and_option_is_in_the_docs(commands):
    lines = [line for page in DOCS.glob("*.md") for line in page.read_text().splitlines()]
    mapping = (DOCS / "files.md").read_text().replace("-", "_")
    for command in commands:
        row = "".join(line for line in lines if line.startswith(f"| `/{command.qualified_name}"))
        assert row, command.qualified_name
        for option in command.parameters:
            assert option.display_name in row + mapping * (command.name == "import"), (
                command.name,
                option,
            )


def test_every_terminal_command_and_option_is_in_the_docs():
    page = (DOCS / "command-line.md").read_text()
    mapping = (DOCS / "files.md").read_text()
    for name, command in main.commands.items():
        assert f"`elobot {name}" in page
        flags = [flag for option in command.params for flag in option.opts if flag[0] == "-"]
        assert [flag for flag in flags if flag not in page + mapping] == [], name


async def test_every_ladder_option_autocompletes(commands):
    options = [it for command in commands for it in command.parameters if it.name == "ladder"]
    assert len(options) > 20 and all(option.autocomplete for option in options)


async def test_the_bot_checks_rights_itself(club, commands):
    """Admins can open a command to everyone in Discord's settings."""
    await club.rank("Gus > @Cy")
    for command in await club.simulation.bot.tree.fetch_commands():
        club.guild.set_command_permissions(command, {club.guild.default_role: True})
    samples = {
        AppCommandOptionType.string: "Gus",
        AppCommandOptionType.boolean: True,
        AppCommandOptionType.user: club.cy,
        AppCommandOptionType.attachment: ("a.csv", b"Winner,Loser\nA,B\n"),
    }
    before = club.dump()
    for command in commands:
        name = command.qualified_name
        if {name, name.split()[0]} & OPEN_TO_ALL:
            continue
        options = {
            it.name: it.choices[0].value if it.choices else samples.get(it.type, 1)
            for it in command.parameters
            if it.required or it.name in ("guest", "member")
        }
        refusal = await club.run(club.ben, name, **options)
        assert refusal.private and "Manage Server" in refusal, name
    assert club.dump() == before


async def test_manager_commands_are_declared_to_discord(simulation):
    for name in ("settings", "ladder", "season", "tier", "board", "import", "imports", "export"):
        assert simulation.bot.tree.get_command(name).default_permissions.manage_guild


async def test_help_teaches_three_commands_and_reaches_the_rest(club, commands):
    first = await club.run(club.ben, "help")
    assert all(name in first for name in ("/report win", "/expected", "/leaderboard"))
    assert len(first.lines) <= 14
    text = ""
    for topic in controls(first.message)[-1]["options"]:
        text += (await club.choose(club.ben, first, "More commands…", [topic["label"]])).text
    assert [it.qualified_name for it in commands if f"/{it.qualified_name} " not in text] == []


async def test_only_help_and_calc_are_declared_for_direct_messages(simulation):
    tree = simulation.bot.tree
    contexts = {it.name: it.to_dict(tree)["contexts"] for it in tree.get_commands()}
    assert {name: it for name, it in contexts.items() if it != [0]} == {
        "help": [0, 1],
        "calc": [0, 1],
    }


async def test_numbers_names_and_scores_have_bounds(commands):
    numbers = (AppCommandOptionType.integer, AppCommandOptionType.number)
    limited = [
        (command.qualified_name, option)
        for command in commands
        for option in command.parameters
        if (option.type in numbers and not option.choices) or option.name in ("name", "score")
    ]
    unbounded = [(name, it.name) for name, it in limited if None in (it.min_value, it.max_value)]
    assert len(limited) > 30 and unbounded == []


async def test_what_only_a_manager_can_use_is_offered_to_no_one_else(club, commands):
    offered = set(club.ben.available_commands(club.channel))
    for command in commands:
        name = command.qualified_name
        is_open = {name, name.split()[0]} & OPEN_TO_ALL
        # Discord can't be told of the scorekeepers' role.
        if not is_open and name.split()[0] != "match":
            assert name not in offered
    assert {"leaderboard", "match void"} <= offered
