"""The report's page in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import idalab

# A4 less its margins, in pixels.
PRINTED_WIDTH = 703
VARIANTS = [
    "untouched",
    "untouched-minus-one",
    "colors",
    "distance",
    "max",
    "layers+order+table+weight=1.5",
    "best",
]

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="it needs chromium")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    idalab.sweep(size=[5, 7], boards=12, variants=VARIANTS, out=folder, quiet=True)
    return (folder / "report.html").as_uri()


@pytest.fixture
def page(address):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(has_touch=True)
        errors = []
        page.on("pageerror", errors.append)
        page.goto(address)
        yield page
        assert not errors


def results(page):
    """The frame around the table of results against the baseline."""
    return page.locator(".scroll", has=page.locator("th", has_text="growth"))


def test_nothing_is_cut_in_print(page):
    page.set_viewport_size({"width": PRINTED_WIDTH, "height": 1000})
    page.emulate_media(media="print")
    edges = page.eval_on_selector_all(
        "table, pre, svg", "all => all.map(it => it.getBoundingClientRect().right)"
    )
    assert max(edges) <= PRINTED_WIDTH
    assert page.eval_on_selector_all("pre", "all => all.every(it => it.scrollWidth <= it.clientWidth)")


def test_on_a_phone_the_names_stay_and_more_columns_are_announced(page):
    page.set_viewport_size({"width": 360, "height": 700})
    frame = results(page)
    hint = frame.locator("xpath=preceding::*[@class='more'][1]")
    expect(hint).to_have_text("More columns →")
    frame.evaluate("it => it.scrollLeft = it.scrollWidth")
    expect(hint).to_have_text("← More columns")
    boxes = [cell.bounding_box() for cell in results(page).locator("tbody tr").first.locator(".name").all()]
    assert 0 <= boxes[0]["x"] < boxes[1]["x"] and boxes[1]["x"] + boxes[1]["width"] < 240
    assert frame.evaluate("it => it.scrollHeight <= it.clientHeight + 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_title_sorts_its_column(page):
    results(page).locator("th").nth(3).click()
    texts = results(page).locator("tbody td:nth-child(4)").all_inner_texts()
    numbers = [float(text.replace(",", "")) for text in texts if text != "-"]
    assert numbers == sorted(numbers) and len(numbers) == 2 * len(VARIANTS)


def test_a_filter_picks_a_whole_name_says_what_it_hides_and_survives_back(page):
    results(page).locator("xpath=preceding::input[1]").fill("untouched")
    shown = results(page).locator("xpath=preceding::*[@class='shown'][1]")
    for _ in range(2):
        expect(results(page).locator("tbody tr:visible")).to_have_count(2)
        expect(shown).to_contain_text("hides 12 of 14 rows")
        page.goto("about:blank")
        page.go_back()
    page.emulate_media(media="print")
    expect(shown).to_be_visible()


def test_points_are_read_by_touch_and_by_keyboard(page):
    figure, reading = page.locator("svg").first, page.locator(".reading").first
    figure.tap()
    expect(reading).to_contain_text("(measured)")
    first = reading.inner_text()
    figure.press("ArrowRight")
    expect(reading).not_to_have_text(first)


def test_it_follows_dark_mode(page):
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(26, 26, 26)"
