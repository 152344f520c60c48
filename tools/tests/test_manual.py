from tools.manual import generated


def test_the_manual_and_the_installed_config_follow_the_menus_and_the_settings():
    stale = [path.name for path, content in generated().items() if path.read_text() != content]
    assert stale == [], "run: make manual"
