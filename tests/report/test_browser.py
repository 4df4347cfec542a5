"""The whole report in Chromium and in Firefox: on a phone, in half a screen, on a desk and on paper."""

import subprocess
import time

import pytest

from tests.report import browsers

pytestmark = pytest.mark.slow

PHONE, HALF, DESK = 390, 960, 1400


@pytest.fixture(scope="module", params=["chromium", "firefox-esr"])
def browser(request, program, whole_report):
    with getattr(browsers, request.param.removesuffix("-esr"))(program(request.param)) as browser:
        browser.open(whole_report.as_uri())
        browser.value("document.fonts.ready.then(() => true)")
        yield browser


@pytest.fixture
def page(browser, width):
    browser.resize(width)
    browser.value("(document.querySelector(':popover-open')?.hidePopover(), scrollTo(0, 0))")
    return browser


def every(page, selector, expression):
    return page.value(f"[...document.querySelectorAll({selector!r})].map(e => {expression})")


def boxes(page, selector):
    return every(page, selector, "e.getBoundingClientRect().toJSON()")


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
    return condition()


def test_it_needs_nothing_else(browser):
    assert browser.value("performance.getEntriesByType('resource').map(entry => entry.name)") == []
    assert browser.value("[...document.fonts].map(font => font.status)") == ["loaded"] * 4
    assert every(browser, "img", "e.naturalWidth > 0") == [True] * 6


@pytest.mark.parametrize("width", [PHONE, DESK, HALF])
def test_neither_the_page_nor_any_formula_scrolls_sideways(page):
    assert page.value("document.documentElement.scrollWidth <= innerWidth")
    wide = "e.scrollWidth > e.clientWidth + 1 && e.closest('[id]').id"
    assert set(every(page, ".step, .display, .notation > div", wide)) == {False}


@pytest.mark.parametrize("width", [HALF, DESK])
def test_the_first_screen_has_the_theorem_set_as_on_paper(page):
    theorem = "[id='part:theorem'] .statement:first-child"
    assert boxes(page, theorem)[0]["bottom"] < browsers.HEIGHT
    first, _, last = boxes(page, f"{theorem} .display mfrac")
    assert last["top"] < first["top"] + first["height"] / 2
    above, below, *_ = boxes(page, f"{theorem} .display mfrac > *")
    assert above["bottom"] <= below["top"]
    # Only a font with a MATH table has a larger Σ for displays.
    assert boxes(page, f"{theorem} munderover > mo:first-child")[0]["height"] > 20


@pytest.mark.parametrize("width", [DESK, PHONE])
def test_a_definition_shows_without_moving_the_page(page):
    page.value("document.getElementById('potential-telescoping').scrollIntoView()")
    place = page.value("scrollY")
    for link, says in {
        ".display [data-to]": "The number of rounds",
        ".display mfrac [data-to]": "The potential before the step",
        "a[href='#hypothesis:diameter']": "wide in each coordinate",
        ".reason a[href^='#symbol:']": "The potential before the step",
    }.items():
        page.click(f"#potential-telescoping {link}")
        (text,) = every(page, "aside:popover-open", "e.textContent")
        (card,) = boxes(page, "aside")
        assert says in text and 0 <= card["top"] < card["bottom"] <= page.value("innerHeight")
        page.click("aside button")
        assert page.value("scrollY") == place and not every(page, ":popover-open", "1")


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_back_returns_to_the_link_that_was_followed(page, width):
    if width < DESK:
        page.value("scrollTo(0, 20000)")
        page.click("body > button")
    page.click("nav a[href='#part:lemmas:9']")
    assert not every(page, ":popover-open", "1")
    link = "#coordinate-telescoping .reason a[href='#pairing']"
    every(page, link, "e.scrollIntoView({block: 'center'})")
    place = page.value("scrollY")
    page.click(link)
    assert eventually(lambda: 0 <= boxes(page, "#pairing")[0]["top"] < 50)
    page.back()
    assert eventually(lambda: every(page, link, "e === document.activeElement") == [True])
    time.sleep(0.5)  # the browser's own scrolling must not come after
    assert abs(page.value("scrollY") - place) <= 1


@pytest.mark.parametrize("width", [HALF])
def test_a_graph_is_legible_and_leads_to_its_claims(page):
    spill = (
        "e.querySelector('text').getBBox().width > e.querySelector('rect').getBBox().width && e.textContent"
    )
    assert not any(every(page, ".node", spill))
    assert min(every(page, ".node text", "13 * e.getScreenCTM().a")) >= 9
    page.value("document.getElementById('graph:regret-bound').scrollIntoView()")
    page.click("svg a[href='#potential-telescoping'] tspan")
    assert eventually(lambda: 0 <= boxes(page, "#potential-telescoping")[0]["top"] < 50)


def test_paper_cuts_nothing_off(browser, program, tmp_path):
    """Coq's axioms are one long line, and the theorem's own box is at the graph's right edge."""
    axioms = "sig_forall_dec, " * 20 + "the_last_axiom"
    browser.value(f"document.querySelector('.bibtex').append({axioms!r})")
    (file := tmp_path / "proof.pdf").write_bytes(browser.pdf())
    text = subprocess.run([program("pdftotext"), file, "-"], capture_output=True, check=True).stdout.decode()
    graphs = text.partition("Each theorem has a graph")[2].partition("Each symbol stands")[0]
    drawn = every(browser, ".graph :is(tspan, figcaption)", "e.textContent").count("regret-bound")
    assert graphs.count("regret-bound") == drawn and "the_last_axiom" in text
    assert "The number of coordinates" in text and "Contents" not in text
