"""Each way to install, in a fresh environment, as far as a roll. They need the network, and `--install`."""

import re
import shlex
import shutil
import subprocess
import sys
import venv
from contextlib import ExitStack, closing

import pytest

from tests.chaos.evening import Evening
from tests.chaos.markup import parse
from tests.hosting import recipes
from tests.nginx import Nginx
from tests.serve.talking import complaint
from tests.server import Server, environment
from vtt import __version__
from vtt.server.bootstrap import LOCK, ROOT

pytestmark = pytest.mark.asyncio

# Files and the terminal are then ASCII unless the code says otherwise, much as Windows has a code page.
NO_UNICODE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def run(*command, **variables):
    result = attempt(*command, **variables)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def attempt(*command, **variables):
    return subprocess.run(command, env=environment(**variables), capture_output=True, encoding="utf-8")


@pytest.fixture(autouse=True)
def far_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PIP_COMPILE", "0")  # most of an install's time


@pytest.fixture
def programs(tmp_path):
    """The bin folder of an empty environment."""
    venv.create(tmp_path / "venv", symlinks=True)
    return tmp_path / "venv/bin"


@pytest.fixture
def repository(tmp_path):
    """The product as it stands, committed or not."""
    path = tmp_path / "bearpit.git"
    run("git", "init", "--bare", path)
    git = ["git", "--git-dir", path, "--work-tree", ROOT, "-c", "user.name=Test", "-c", "user.email="]
    run(*git, "-C", ROOT, "add", ".gitignore", "manage.py", *recipes.docker_context())
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Everything")
    return path


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as servers:

        def serve(*command, **variables):
            server = Server(tmp_path, command=command, settings=None, **variables).start()
            servers.callback(server.kill)
            return server

        yield serve


def pip(programs, *arguments):
    run(sys.executable, "-m", "pip", "--python", programs / "python", *arguments)


async def play(server, url):
    async with Evening(url) as evening:
        await evening.lay_table(server.host_link)
        async with evening.playing():
            await evening.gets_on(1, "attack")
        await evening.check_pages()

        galina = evening.gm.person
        for path in ("/", "/rules/", "/credits/", "/dojo/", "/admin/", evening.gm.path):
            for asset in set(re.findall(r'"(/static/[^"#]+\.\w+)"', (await galina.get(path)).text)):
                await galina.get(asset)
        assert "Правила" in parse((await galina.get("/rules/?lang=ru")).text).first("h1").text
    server.stop()
    assert "Traceback" not in server.errors


async def test_a_wheel_run_as_the_systemd_unit_does_behind_nginx(programs, serve, tmp_path, repository):
    run("git", "clone", repository, "clone")
    run(sys.executable, "-m", "build", "--outdir", "dist", "clone")  # the wheel is made from the sdist
    shutil.rmtree("clone")
    pip(programs, "install", "--constraint", LOCK, f"dist/bearpit-{__version__}-py3-none-any.whl")

    [installed] = (tmp_path / "venv").glob("lib/*/site-packages")
    for name in run(
        "git", "--git-dir", repository, "ls-files", "rules", "vtt", "static", "templates"
    ).split():
        assert (installed / name).is_file() or (installed / "vtt" / name).is_file(), name

    [start] = recipes.unit("ExecStart")
    variables = dict(line.split("=", 1) for line in recipes.unit("Environment"))
    with closing(Nginx()) as nginx:
        variables = {
            name: value.replace("https://bears.example.org", nginx.url) for name, value in variables.items()
        }
        server = serve(*shlex.split(start.replace("/opt/bearpit/bin", str(programs))), **variables)
        nginx.before(server).start()
        await play(server, nginx.url)


async def test_pip_from_git(programs, serve, repository):
    pip(programs, "install", "--constraint", LOCK, f"git+{repository.as_uri()}")
    bearpit = programs / "bearpit"
    assert run(bearpit, "--version") == f"Bearpit {__version__}\n"
    assert "For contributors" not in run(bearpit, "--help")
    assert "In a clone of Bearpit" in complaint(attempt(bearpit, "test"))
    server = serve(bearpit, "serve", **NO_UNICODE)
    await play(server, server.url)


async def test_a_clone_sets_itself_up(programs, serve, repository):
    run("git", "clone", repository, "clone")
    manage = (programs / "python", "clone/manage.py")
    assert "Bearpit" in run(*manage, "--help")  # the install, which may outlast the wait for a server
    server = serve(*manage, "serve")
    await play(server, server.url)


async def test_the_dockerfiles_commands_with_the_compose_files_environment(
    programs, serve, tmp_path, postgres_url, redis
):
    [[_, source]] = recipes.dockerfile("COPY")
    (context := tmp_path / "context").mkdir()
    for name in recipes.docker_context():
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, context / name)
    [install] = [words[1:] for words in recipes.dockerfile("RUN") if words[0] == "pip"]
    pip(programs, *(word.replace(source, str(context)) for word in install if word != "--no-cache-dir"))
    shutil.rmtree(context)

    [[entry]], [arguments], [health] = map(recipes.dockerfile, ("ENTRYPOINT", "CMD", "HEALTHCHECK"))
    with closing(Nginx()) as nginx:
        services = recipes.compose(BEARPIT_PUBLIC_URL=nginx.url, POSTGRES_PASSWORD="honey")["services"]
        database = "postgresql://{POSTGRES_USER}@postgres:5432/{POSTGRES_DB}".format_map(
            services["postgres"]["environment"]
        )
        ours = {database: postgres_url, "redis://redis:6379/0": redis.url}
        variables = {
            name: ours.pop(value, value) for name, value in services["bearpit"]["environment"].items()
        }
        assert not ours
        server = serve(programs / entry, *arguments, **variables)
        run(programs / health[0], *(word.replace(":8000", f":{server.port}") for word in health[1:]))
        nginx.before(server).start()
        await play(server, nginx.url)
    assert not (server.data / "bearpit.sqlite3").exists()
