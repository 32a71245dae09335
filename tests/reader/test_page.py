import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_kojamo.reader import to_html

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
TEXT = "학교에서 위증을 했다.\n그는 선서문을 낭독했다."


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, write):
    faults = []

    def open_page(html, **device):
        page = browser.new_page(**device)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on(
            "request", lambda request: request.url.startswith("file:") or faults.append(request)
        )
        page.goto(write("page.html", html).as_uri())
        return page

    yield open_page
    assert faults == []


def shown(page, selector):
    return [item.inner_text() for item in page.locator(selector).all() if item.is_visible()]


def test_the_slider_decides_what_is_glossed(nlp, show):
    page = show(to_html(nlp(TEXT)))
    assert "僞證" in shown(page, "rt") and "學校" not in shown(page, "rt")
    assert "學校" not in shown(page, "dt .han")
    page.locator("#level").fill("0")
    assert "學校" in shown(page, "rt") and "學校" in shown(page, "dt .han")
    page.locator("#level").fill("7")
    assert shown(page, "rt") == shown(page, "dt") == []


def test_the_page_follows_the_readers_profile(make_nlp, show):
    page = show(to_html(make_nlp(reader_level=0, known_words=["위증"])(TEXT)))
    assert "學校" in shown(page, "rt") and "僞證" not in shown(page, "rt")


def test_the_chart_counts_the_words(nlp, show):
    doc = nlp(TEXT)
    counts = [str(sum(word.level == level for word in doc._.sinko)) for level in range(1, 8)]
    assert shown(show(to_html(doc)), "#chart span") == counts


def test_a_click_opens_the_card(nlp, show):
    page = show(to_html(nlp(TEXT)))
    page.get_by_text("위증").first.click()
    card = page.locator("#card").inner_text()
    for expected in (
        nlp("위증")._.sinko[0].definition,
        "perjury",
        "거짓 위",
        "증명(證明)",
        "model-written",
    ):
        assert expected in card
    page.locator("h1").click()
    assert not page.locator("#card").is_visible()


def test_the_card_lists_alternatives(nlp, show):
    page = show(to_html(nlp("정상")))
    page.locator("ruby").click()
    assert all(text in page.locator("#card").inner_text() for text in ("uncertain", "正常", "頂上"))


def test_the_keyboard_reaches_the_marked_words(nlp, show):
    page = show(to_html(nlp(TEXT)))
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "僞證" in page.locator("#card h3").inner_text()
    page.keyboard.press("Escape")
    assert not page.locator("#card").is_visible()
    assert page.evaluate("document.activeElement.firstChild.textContent") == "위증"


def test_a_phone_fits_the_page_and_the_card(nlp, show):
    size = {"width": 360, "height": 640}
    page = show(to_html(nlp(TEXT + "\n" + "a" * 200)), viewport=size, has_touch=True)
    page.get_by_text("위증").first.tap()
    box = page.locator("#card").bounding_box()
    assert (box["x"], box["width"], round(box["y"] + box["height"])) == (0, 360, 640)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_dark_mode_and_print(nlp, show):
    page = show(to_html(nlp(TEXT)), color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(23, 25, 29)"
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
    assert not page.locator("#level").is_visible() and shown(page, "dt")


def test_the_users_text_stays_text(make_nlp, show):
    markup = '</script><img src=x onerror="console.log(1)"> & $title ${text} <!--'
    nlp = make_nlp(user_lexicon={"위증": {"hanja": "僞證", "definition": markup}})
    page = show(to_html(nlp(f"{markup}\n위증"), title=markup))
    page.locator("ruby").click()
    assert page.locator("img").count() == 0
    assert page.title() == page.locator("main p").first.inner_text() == markup
    assert markup in page.locator("#card").inner_text()
