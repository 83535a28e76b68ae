import shutil
from pathlib import Path

import pytest
from comparisons import field, versions

import onrecord
from onrecord.commands.comparing.markup import with_code

ATTACK = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1><!--$flips"
LABELS = [ATTACK, "__proto__", *(f"a_rather_long_name_for_intent_number_{n}" for n in range(75))]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    rows = [{"a": LABELS[n % 77], "b": LABELS[(n + 1) % 77], "gold_intent": LABELS[(n + 1) % 77]} for n in range(154)]
    rows += [{"a": ATTACK, "b": "__proto__", "text": f"needle {ATTACK}", "subject": ATTACK, "category": ATTACK}]
    rows += [{"a": "__proto__", "b": ATTACK, "gold_intent": "__proto__", "text": "x" * 3000, "category": "other"}]
    fields = {"fields": {"intent": field(LABELS)}}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("report"))
        with onrecord.open("onrecord.db") as ledger:
            versions(ledger, rows, fields, fields | {"instructions": ATTACK})
            ledger.write_report(ledger.diff("a", "b"), "report.html")
        return Path("report.html").resolve()


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, report):
    """The report on a phone. Any error, and any request but the one for the page, fails the test."""
    opened = browser.new_page(viewport={"width": 360, "height": 740}, offline=True)
    problems = []
    opened.on("pageerror", lambda error: problems.append(error))
    opened.on("console", lambda message: problems.append(message.text))
    opened.on("request", lambda request: request.url == report.as_uri() or problems.append(request.url))
    opened.goto(report.as_uri())
    yield opened
    opened.close()
    assert problems == []


def test_the_file_holds_the_verdict_and_no_markup_of_users(report):
    html = report.read_text(encoding="utf-8")
    assert "b is better than a" in html
    assert (html.count("<script"), html.count("<img"), html.count("://")) == (3, 0, 0)


def test_a_command_in_a_warning_is_set_as_code_and_still_escaped():
    assert with_code("Run `diff <a>` or ` <b>") == "Run <code>diff &lt;a&gt;</code> or ` &lt;b&gt;"


def test_scripts_in_texts_and_labels_show_as_text(page):
    page.fill("#search", "NEEDLE")
    assert page.inner_text("#found") == "1–1 of 1 flips."
    assert page.inner_text("#rows").count(ATTACK) == 3
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]


def test_a_cell_of_the_heat_map_shows_its_count_and_leads_to_its_items(page):
    cell = page.locator(".heat td button").first
    assert cell.inner_text() == "3"
    cell.click()
    assert page.locator("#rows tr").count() == 3
    page.click("#cell")
    page.click("#next")
    assert page.inner_text("#found") == "51–100 of 156 flips."


def test_77_labels_and_an_endless_word_fit_a_phone(page):
    page.click(".heat .more")
    page.select_option("#outcome", "broken")
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert (page.locator(".heat tbody tr").count(), page.locator("#rows tr").count()) == (77, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
