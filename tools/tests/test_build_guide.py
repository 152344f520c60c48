"""The tables and pictures of the build guide are the ones that its tool draws."""

from tools.build_guide import generated


def test_the_build_guide_follows_the_pin_map():
    stale = [path.name for path, content in generated().items() if path.read_text() != content]
    assert stale == [], "run: python -m tools.build_guide"
