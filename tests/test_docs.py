"""The manual's examples run, and nothing is missing from it."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ledger
import replay
from cli.main import PANELS
from docs.generate import generated
from replay.checks.codes import CODES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
by_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text_of(page))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.delenv("FLOORCALL_LEDGER", raising=False)


def run(command):
    """A shell line of `floorcall` commands, with pipes and redirections."""
    program = f"{shlex.quote(sys.executable)} -m cli"
    line = f'floorcall() {{ {program} "$@"; }}; {command}'
    done = subprocess.run(["sh", "-c", line], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.stdout.decode()


@by_page
@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are written for a POSIX shell")
def test_shell_examples(page, scratch):
    checker = doctest.OutputChecker()
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?ms)^\$ (.*?(?<!\\))\n(.*?)(?=^\$ |\Z)", block):
            printed = run(command)
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert checker.check_output(shown, printed, flags), f"$ {command}\n{printed}"


@by_page
def test_python_examples(page, scratch):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_the_sample_rule_book_loads(tmp_path):
    (tmp_path / "club.toml").write_text(blocks("rule-books.md", "toml")[0], encoding="utf-8")
    assert replay.load_book(tmp_path / "club.toml").rake.cap == 6


@by_page
def test_generated_parts_are_current(page):
    assert generated(text_of(page)) == text_of(page), "run `make docs`"


@by_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text_of(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


@by_page
def test_links_to_sections_lead_to_headings(page):
    for name, section in re.findall(r"\]\(([\w/-]+\.md)?#([^)]+)\)", text_of(page)):
        headings = re.findall(r"(?m)^#+ (.*)", text_of(page.parent / name if name else page))
        assert section in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_every_command_is_documented():
    commands = [name for panel in PANELS.values() for name in panel]
    assert [name for name in commands if f"`floorcall {name}" not in text_of("commands.md")] == []


def test_every_code_is_explained():
    assert [name for name, code in CODES.items() if not code.explanation] == []
    assert [name for name in CODES if f"`{name}`" not in text_of("findings.md")] == []


@pytest.mark.parametrize("package", [ledger, replay])
def test_every_public_name_exists_and_is_documented(package):
    assert all(hasattr(package, name) for name in package.__all__)
    assert [name for name in package.__all__ if f"`{name}`" not in text_of("python-api.md")] == []
