"""The whole report in headless Chromium, on a phone's width and a desk's."""

import pytest

pytestmark = pytest.mark.slow

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import sync_playwright  # here, so that the default run does not wait for it

    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module", params=[390, 1400])
def page(request, browser, whole_report):
    page = browser.new_page(viewport={"width": request.param, "height": 900}, offline=True)
    page.goto(whole_report.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    page.evaluate("document.fonts.ready")
    yield page
    page.close()


def test_it_needs_nothing_else(page):
    assert page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)") == []
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"] * 4
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 5


def test_neither_the_page_nor_any_formula_scrolls_sideways(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    wide = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.closest('[id]').id)"
    assert page.locator(".formula").evaluate_all(wide) == []


def test_the_theorem_is_set_as_on_paper(page):
    formula = page.locator("#regret-bound .display").first
    fractions = [fraction.bounding_box() for fraction in formula.locator("mfrac").all()]
    on_one_line = fractions[-1]["y"] < fractions[0]["y"] + fractions[0]["height"] / 2
    assert len(fractions) == 3 and on_one_line == (page.viewport_size["width"] == 1400)
    above, below = (part.bounding_box() for part in formula.locator("mfrac").first.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"]
    # Only a font with a MATH table has a larger Σ for displays.
    sigma = page.locator("#summed-one-step .display munderover > mo").first
    assert sigma.bounding_box()["height"] > 20


def test_a_click_on_the_graph_leads_to_the_claim(page):
    page.locator("svg a[href='#potential-telescoping'] text").first.click()
    assert page.url.endswith("#potential-telescoping")
    assert 0 <= page.locator("#potential-telescoping").bounding_box()["y"] < 50


def test_labels_fit_their_boxes(page):
    spill = """all => all.filter(
        node => node.querySelector('text').getBBox().width > node.querySelector('rect').getBBox().width
    ).map(node => node.textContent.trim())"""
    assert page.locator(".node").evaluate_all(spill) == []
