"""What someone does on the owner's page."""

from playwright.sync_api import expect


def tap(place, *labels):
    for label in labels:
        place.get_by_role("button", name=label, exact=True).tap()


def go(page, tab):
    """Wi-Fi and Files are under Setup."""
    if tab in ("Wi-Fi", "Files"):
        go(page, "Setup")
    link = page.get_by_role("link", name=tab, exact=True).first
    link.tap()
    expect(link).to_have_attribute("aria-current", "page")
    expect(page.locator(".tab")).to_be_visible()


def hears(page, news):
    expect(page.get_by_role("status")).to_contain_text(news)


def agrees(page, *question, answer):
    for words in question:
        expect(page.get_by_role("dialog")).to_contain_text(words)
    tap(page.get_by_role("dialog"), answer)


def refusal_beside(control):
    expect(control).to_have_attribute("aria-invalid", "true")
    return control.locator("xpath=..").locator(".error").inner_text()
