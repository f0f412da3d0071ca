"""Choosing a language, and the catalogues."""

import ast
import re
import string
from pathlib import Path

import polib
import pytest
from box3mob import i18n, presets
from box3mob.cli import main

from tools.messages import ROOT, find_messages, read_catalogue


@pytest.fixture
def marked_catalogue(tmp_path, monkeypatch):
    """Stands in for Chinese with a catalogue that puts a mark before every message."""
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=utf-8"}
    catalogue.extend(polib.POEntry(msgid=message, msgstr=f"译{message}") for message in find_messages())
    (tmp_path / "zh.po").write_text(str(catalogue), encoding="utf-8")
    monkeypatch.setattr(i18n, "CATALOGUES", tmp_path)
    i18n._catalogue.cache_clear()
    yield
    i18n._catalogue.cache_clear()


@pytest.mark.parametrize(
    ("variables", "locale_name", "language"),
    [
        ({"LANG": "zh_CN.GBK"}, "C", "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "C", "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_TW:en"}, "C", "zh"),
        ({"LANG": "fr_FR"}, "C", "en"),
        ({}, "Chinese (Simplified)_China.936", "zh"),
        ({}, "English_United States.1252", "en"),
    ],
)
def test_the_system_language_is_followed(variables, locale_name, language, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr("locale.setlocale", lambda category: locale_name)
    assert i18n.current_language() == language


def test_lang_works_anywhere_on_the_line_and_reaches_help_errors_and_presets(marked_catalogue, capsys, tmp_path):
    for arguments in (["--lang", "zh"], ["--lang=zh-CN", "build", "-h"], ["init", "--help", "--lang", "zh"]):
        assert main(arguments) == 0
        assert all("译" in line for line in capsys.readouterr().out.splitlines() if line)
    assert main(["build", "--lang", "zh"]) == 2
    assert all("译" in line for line in capsys.readouterr().err.splitlines())
    comments = list(presets.preset_messages(presets.init(tmp_path, language="zh")))
    assert comments
    assert all("译" in comment for comment in comments[1:])
    assert i18n.current_language() == "en"


def test_every_message_is_translated():
    translated = {entry.msgid for entry in read_catalogue("zh").translated_entries()}
    assert translated == set(find_messages()), "run `python run.py refresh`, then fill in locale/zh.po"


def placeholders(message):
    """What a translation must keep as it is: placeholders with their formats, examples in braces, `code`, --options."""
    fields = {f"{name}:{form}" for _text, name, form, _conversion in string.Formatter().parse(message) if name}
    return fields | set(re.findall(r"`[^`]*`|--[a-z]+|\$\{", message))


def test_translations_keep_their_placeholders():
    assert placeholders("{b:g}, {a}, `key` and --map") == {"a:", "b:g", "`key`", "--map"}
    entries = read_catalogue("zh").translated_entries()
    assert [entry.msgid for entry in entries if placeholders(entry.msgstr) != placeholders(entry.msgid)] == []


def test_no_message_hides_from_the_catalogue_in_an_f_string():
    for path in [*ROOT.glob("gen/**/*.py"), *ROOT.glob("tools/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            assert not (isinstance(node, ast.FormattedValue) and "_('" in ast.unparse(node)), path


@pytest.mark.parametrize(
    "line",
    [
        "test a.yaml --seed x",
        "init a b",
        "build a.yaml --x",
        "build a.yaml -o",
        "build a.yaml",
        "build b.yaml",
        "init a.yaml/b",
        "test c.yaml --map b.gz",
    ],
)
def test_no_library_complains_in_english(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.yaml").write_text("monsters: {a: {speed: x, hitbox: [1], melee: 3, tags: {}, facing: 9}, b: 1}", "utf-8")
    Path("c.yaml").write_text("monsters: {a: {mesh: a}}", "utf-8")
    assert main([*line.split(), "--lang", "zh"]) == 2
    complaint = capsys.readouterr().err
    assert re.search("[一-鿿]", complaint)
    assert not re.search(r"[A-Za-z]+ [a-z]+ [a-z]+", complaint)


@pytest.mark.parametrize("preset", ["survival", "dungeon", "rpg", "horror", "defence"])
def test_an_example_map_speaks_chinese_to_its_players(preset, tmp_path):
    presets.init(tmp_path, preset, language="zh")
    for name in presets.example_files(preset):
        messages = list(presets.preset_messages(tmp_path / name))
        assert messages
        assert not any(message.isascii() for message in messages)
