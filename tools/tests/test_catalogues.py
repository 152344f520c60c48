"""The tools that keep the translations, and draw them for a reader."""

import shutil

import pytest
from PIL import Image

from device import locale
from device.state.settings import SETTINGS
from farkle.words import _
from tools import catalogues, screens

ROLLS_NEXT = 'msgid "{name} rolls next"\nmsgstr "{name} ist dran"\n'


@pytest.fixture
def german(tmp_path):
    """A copy that is up to date, and a way to edit it that returns the faults that the edit brings."""
    path = tmp_path / "de.po"
    shutil.copy(locale.FOLDER / path.name, path)
    catalogues.refresh(path)
    before = set(catalogues.faults(path))

    def edit(old, new):
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")
        return {fault.partition(":")[0] for fault in set(catalogues.faults(path)) - before}

    return path, edit


@pytest.fixture
def scratch_folder(tmp_path, monkeypatch):
    """The console reads its catalogues from here."""
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    for cached in (caches := (locale.languages, locale._catalogue)):
        cached.cache_clear()
    yield tmp_path
    for cached in caches:
        cached.cache_clear()


@pytest.mark.parametrize("code", sorted({"de", "es", "fr", *(path.stem for path in locale.FOLDER.glob("*.[pm]o"))}))
def test_every_catalogue_is_complete_and_up_to_date(code):
    assert catalogues.faults(locale.FOLDER / f"{code}.po") == [], "run `make catalogues`, and translate what it lists"


@pytest.mark.parametrize(
    ("edited", "faults"),
    [
        ('msgid "{name} rolls next"\nmsgstr ""\n', {"missing", "stale"}),
        ("#, fuzzy\n" + ROLLS_NEXT, {"fuzzy", "stale"}),
        (ROLLS_NEXT.replace("rolls", "throws"), {"obsolete", "fuzzy", "stale"}),
        (ROLLS_NEXT + '\n#~ msgid "Gone"\n#~ msgstr "Weg"\n', {"obsolete"}),
        (ROLLS_NEXT.replace("ist dran", "wirft"), {"stale"}),
        *(
            (ROLLS_NEXT.replace("{name} ist", wrong), {"placeholders differ", "stale"})
            for wrong in ("{Name} ist", "Er ist", "{name ist", "{name:d} ist", "{name} {} ist")
        ),
    ],
)
def test_each_kind_of_fault_is_found(german, edited, faults):
    _path, edit = german
    assert edit(ROLLS_NEXT, edited) == faults


def test_a_faulty_translation_is_left_out_and_cannot_stop_a_game(german, scratch_folder):
    path, edit = german
    edit("{name} ist dran", "{Name} ist dran")
    catalogues.refresh(path)
    assert [locale.translate(text, "de") for text in (_("{name} rolls next", name="Bo"), _("Rules"))] == [
        "Bo rolls next",
        "Regeln",
    ]


def test_the_same_messages_give_the_same_bytes_however_an_editor_saved_them(german):
    path, edit = german
    files = path, path.with_suffix(".mo")
    before = [file.read_bytes() for file in files]
    edit('"MIME-Version', '"PO-Revision-Date: 2020-02-02 02:02+0000\\n"\n"X-Generator: an editor\\n"\n"MIME-Version')
    path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    catalogues.refresh(path)
    assert [file.read_bytes() for file in files] == before
    assert b"Date" not in before[0].partition(b"\n\n")[0]


@pytest.mark.parametrize("spoiled", [b'msgid "Rules"\nRegeln\n', 'msgid "Menu"\nmsgstr "Menü"\n'.encode("cp1252")])
def test_a_file_that_cannot_be_read_is_named_and_kept(tmp_path, spoiled):
    (path := tmp_path / "de.po").write_bytes(spoiled)
    with pytest.raises(SystemExit, match=r"de\.po cannot be read"):
        catalogues.main([], tmp_path)
    assert path.read_bytes() == spoiled


@pytest.mark.parametrize("code", ["en", "dutch", "xx", "../de"])
def test_only_a_languages_code_starts_a_catalogue(tmp_path, code):
    with pytest.raises(SystemExit, match="2"):
        catalogues.main([code], tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_language_is_added_as_files_alone_with_its_own_plurals(scratch_folder, switch_on, mocker):
    catalogues.main(["pl"], scratch_folder)
    polish = catalogues.read(path := scratch_folder / "pl.po")
    polish.get("English", locale.OWN_NAME.context).string = "Polski"
    polish["{count} player"].string = "{count} gracz", "{count} graczy!", "{count} graczy"
    path.write_bytes(catalogues.as_po(polish))
    catalogues.main([], scratch_folder)
    mocker.patch.dict(SETTINGS, language=SETTINGS["language"]._replace(values=locale.languages()))  # as a start does
    console = switch_on().do("menu; >Setup; >Language; menu; bank")
    console.do("1; bank").says("1 gracz", "Press 1-6").do("3").says("3 graczy!").do("5").says("5 graczy")
    assert "5 graczy!" not in console.text


def test_the_sheets_show_each_language_and_size(tmp_path):
    screens.main(["de", "fr", "--scene", "rules-card", "--folder", str(tmp_path / "sheets")])
    assert len({Image.open(path).tobytes() for path in (tmp_path / "sheets").iterdir()}) == 4
