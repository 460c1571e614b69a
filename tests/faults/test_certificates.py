"""Starting on a Python that has no root certificates, like python.org's on a Mac."""

import ssl
import subprocess

import pytest
from aiohttp import web

from tests.support.process import launch, until

# This module sends the bot to the gateway's TLS port, and swaps certifi's file for the test's.
OVER_TLS = """
import certifi, discord
from bot.cli.main import main
discord.http.Route.BASE = "https://127.0.0.1:{port}/api"
certifi.where = lambda: "{roots}"
"""


def make_certificate(path):
    """Write a certificate for the loopback address, with its key in the same file."""
    command = (
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 "
        f"-subj /CN={path.stem} -addext subjectAltName=IP:127.0.0.1 "
        "-addext keyUsage=digitalSignature,keyCertSign"
    )
    subprocess.run([*command.split(), "-keyout", path, "-out", path], check=True)


@pytest.mark.parametrize(
    ("in_certifi", "in_the_system", "outcome"),
    [
        ("discord.pem", "missing.pem", "Add the bot to a server"),
        ("other.pem", "discord.pem", "Add the bot to a server"),
        ("other.pem", "missing.pem", "certificate verify failed"),
    ],
)
async def test_it_trusts_only_the_roots_of_certifi_and_of_the_system(
    discord, database, tmp_path, in_certifi, in_the_system, outcome
):
    make_certificate(tmp_path / "discord.pem")
    make_certificate(tmp_path / "other.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "discord.pem")
    await web.TCPSite(discord._runner, "127.0.0.1", 0, ssl_context=tls).start()
    _, tls_port = discord._runner.addresses[-1]

    database.parent.mkdir(parents=True, exist_ok=True)
    module = OVER_TLS.format(port=tls_port, roots=tmp_path / in_certifi)
    database.with_name("over_tls.py").write_text(module)
    system_roots = str(tmp_path / in_the_system)
    async with launch(
        discord, database, "over_tls", connects=False, SSL_CERT_FILE=system_roots
    ) as bot:
        await until(lambda: "Add the bot" in bot.log or "Can't reach" in bot.log)
    assert outcome in bot.log
