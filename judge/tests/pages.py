"""Checks the pages that `pages.rs` has written to the working directory, in one Chromium process."""

import math
import re
import shutil
import subprocess
import zlib
from fractions import Fraction
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, ViewportSize, expect, sync_playwright

PHONE: ViewportSize = {"width": 320, "height": 740}
PAPER: ViewportSize = {"width": 700, "height": 900}
GOAL = "1 2 3 4 5 6 7 8 x"


def open_file(page: Page, path: str) -> None:
    """Loads `path` at phone width, and asserts that it needs no horizontal scrolling."""
    page.emulate_media(media="screen", color_scheme="light")
    page.set_viewport_size(PHONE)
    page.goto(Path(path).resolve().as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


def emulate_printer(page: Page) -> None:
    """Switches to print media, with a dark theme that printing must ignore."""
    page.set_viewport_size(PAPER)
    page.emulate_media(media="print", color_scheme="dark")


def focus_with_tab(page: Page, target: Locator) -> None:
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"{target} is not reachable by keyboard")


def copy_text(page: Page, container: Locator) -> str:
    """Presses the first Copy button in `container`, and returns the clipboard's text."""
    button = container.locator(".copyable button").first
    button.click()
    expect(button).to_have_text("Copied")
    return str(page.evaluate("navigator.clipboard.readText()"))


def run_shell(script: str) -> str:
    """Runs `script`, which must succeed, and returns its standard output."""
    return subprocess.run(
        ["bash", "-ec", script], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def assert_in_viewport(element: Locator) -> None:
    box = element.bounding_box()
    assert box and box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"], (element, box)


def check_replay(page: Page) -> None:
    open_file(page, "replay.html")
    failure = page.locator("section.failure").first
    actual, correct, goal = failure.locator("figure:visible").all()
    expect(goal.get_by_role("img")).to_have_attribute("aria-label", GOAL)
    focus_with_tab(page, actual.get_by_role("slider"))
    page.keyboard.press("ArrowRight")
    expect(actual.get_by_role("img")).to_have_attribute("aria-label", "2 3 x 1 5 4 7 6 8")
    page.keyboard.press("ArrowRight")
    expect(actual.locator("output")).to_have_text("Move 2 (u): it leaves the board")

    focus_with_tab(page, correct.get_by_role("button", name="Play"))
    page.keyboard.press("Space")
    expect(correct.locator("output")).to_contain_text("Move")
    focus_with_tab(page, correct.get_by_role("slider"))
    page.keyboard.press("End")
    expect(correct.get_by_role("img")).to_have_attribute("aria-label", GOAL)
    expect(correct.locator("output")).to_have_text("Move 19 (r): the goal")

    # Back restores the slider, and the board must follow it.
    open_file(page, "log.html")
    page.go_back()
    expect(correct.get_by_role("slider")).to_have_value("19")
    expect(correct.get_by_role("img")).to_have_attribute("aria-label", GOAL)


def check_long_paths(page: Page) -> None:
    open_file(page, "paths.html")
    for move, first_status, board in [
        ("601", "Start", "2 3 4 1 x 5 7 6 8"),
        ("5,001", "After move 4,001", "1 2 3 4 5 6 7 x 8"),
    ]:
        figure = page.locator("section", has_text=f"move {move} (r)").locator("figure").first
        expect(figure.locator("output")).to_contain_text(first_status)
        figure.get_by_role("button", name="To the last move").click()
        expect(figure.locator("output")).to_have_text(f"Move {move} (r): it leaves the board")
        figure.get_by_role("button", name="One move back").click()
        figure.get_by_role("button", name="One move back").click()
        expect(figure.get_by_role("img")).to_have_attribute("aria-label", board)

    emulate_printer(page)
    expect(page.locator("button:visible, input:visible")).to_have_count(0)
    expect(page.locator(".without-script").first).to_be_visible()
    # Printers omit backgrounds, so text must be dark.
    for selector in ("body", ".tile"):
        expect(page.locator(selector).first).to_have_css("color", "rgb(0, 0, 0)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def check_long_log(page: Page) -> None:
    open_file(page, "log.html")
    expect(page.locator(".log")).to_contain_text("o" * 40)
    assert page.locator(".log").evaluate("log => log.scrollWidth <= log.clientWidth")


def recompute_score(table: Locator) -> Fraction:
    """Evaluates each formula in `table`, asserts that it gives the row's points, and returns the sum."""
    total = Fraction(0)
    for row in table.locator("tbody tr").all():
        formula = row.locator(".formula").inner_text()
        assert re.fullmatch(r"[\d.×+/() ]+", formula), formula
        value = eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", formula).replace("×", "*"))
        points = Fraction(math.floor(value * 100), 100)
        assert points == Fraction(row.locator(".points b").inner_text()), formula
        assert_in_viewport(row.locator(".points"))
        total += points
    return total


def check_score_formulas(page: Page) -> None:
    open_file(page, "scores.html")
    strict_score = recompute_score(page.locator(".scores table"))
    assert strict_score == Fraction(page.locator(".score b").inner_text())
    lenient_score = recompute_score(page.locator(".lenient table"))
    assert 0 < strict_score < lenient_score < 30, (strict_score, lenient_score)


def check_reproduction(page: Page) -> None:
    """The copied commands must print what the page shows as the program's output."""
    for name in ("header", "arguments"):
        open_file(page, f"{name}.html")
        failure = page.locator("section.failure").first
        failure.locator(".reproduce summary").click()
        build_command = copy_text(page, page.locator(".build")) if name == "header" else ""
        output = run_shell(
            f"cd {name}\n{build_command}\n{copy_text(page, failure.locator('.reproduce'))}"
        )
        assert output.strip() == failure.locator(".output").inner_text().strip(), output


def get_shown_students(page: Page) -> Locator:
    return page.locator("#students tbody tr:visible a")


def check_class_table(page: Page) -> None:
    open_file(page, "out/index.html")
    # At phone width, a name and its results are visible together.
    for cell in page.locator("#students tr", has_text="half (3)").locator("td").all()[:3]:
        assert_in_viewport(cell)
    search = page.get_by_role("searchbox")
    focus_with_tab(page, search)
    page.keyboard.type("JOSE nunez")
    expect(get_shown_students(page)).to_have_text(["José Núñez (1)"])
    search.fill("half (3)")
    expect(get_shown_students(page)).to_have_text(["half (3)"])
    search.fill("")

    page.get_by_role("combobox").select_option("wrong answer")
    focus_with_tab(page, page.get_by_role("button", name="Score of 10"))
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    scores = page.locator("#students tbody tr:visible td:nth-child(2)")
    expect(scores).to_have_text(["6", "5", "0"])
    get_shown_students(page).first.click()
    page.go_back()
    expect(page.get_by_role("combobox")).to_have_value("wrong answer")
    expect(scores).to_have_text(["6", "5", "0"])


def check_class_subsets(page: Page) -> None:
    open_file(page, "out/index.html")
    for label, names in [
        ("a solvable board is called unsolvable", ["capitals (5)", "half (3)"]),
        ("compile error", ["crlf (6)"]),
        ("Secret / case 1", ["crlf (6)", "img"]),
    ]:
        page.locator(".ranking a", has_text=label).click()
        expect(get_shown_students(page)).to_contain_text(names)
        expect(get_shown_students(page)).to_have_count(len(names))
    page.locator("#subset").click()
    expect(page.locator("#shown")).to_be_empty()
    expect(page.locator("#identical a")).to_have_text(["duplicate (2)", "José Núñez (1)"])
    expect(page.locator("#errors li")).to_have_count(4)


def check_class_printing(page: Page) -> None:
    open_file(page, "out/index.html")
    emulate_printer(page)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    table = page.locator("#students table")
    assert table.evaluate("table => table.getBoundingClientRect().right") <= PAPER["width"]
    # Text in a PDF is encoded by glyph, so the headings and the names are found by their colors.
    page.add_style_tag(content="#students th span { color: #f00 } #students a { color: #00f }")
    streams = re.findall(rb"stream\n(x\x9c.*?)\nendstream", page.pdf(), re.DOTALL)
    contents = [zlib.decompress(stream) for stream in streams]
    table_pages = [content for content in contents if b"0 0 1 rg" in content]
    assert len(table_pages) >= 3, len(table_pages)
    assert all(b"1 0 0 rg" in content for content in table_pages)


def check_decisions(page: Page) -> None:
    """Commands copied from the pages must resolve what they are shown for."""
    open_file(page, "out/index.html")
    run_shell(copy_text(page, page.locator("#format")))
    page.locator("#review").get_by_role("link", name="two (7)").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(page.locator(".source:visible")).to_contain_text(["# first <b>", "# second"])
    expect(page.locator(".source .keyword").first).to_have_text("case")
    run_shell(copy_text(page, page.locator("#review")))
    page.reload()
    expect(page.locator("#review")).to_have_count(0)
    expect(page.locator("#history td:nth-child(3)").last).to_have_text("5")

    open_file(page, "out/index.html")
    expect(page.locator("#changes .badge")).to_have_text(["no score → 5"])
    expect(page.locator("#format .badge")).to_have_text(["100% granted"])
    expect(page.locator("#format .copyable")).to_have_count(0)
    run_shell("judge decide out 8 score=0")
    page.reload()
    expect(page.locator("#students tr", has_text="essay (8)")).to_contain_text("0score set")


def check_without_scripts(browser: Browser) -> None:
    page = browser.new_context(viewport=PHONE, java_script_enabled=False).new_page()
    page.goto(Path("replay.html").resolve().as_uri())
    expect(page.locator("button:visible, input:visible")).to_have_count(0)
    expect(page.locator(".without-script").first).to_be_visible()
    page.goto(Path("out/index.html").resolve().as_uri())
    expect(page.locator("button:visible, input:visible, a[data-subset][href]")).to_have_count(0)
    expect(get_shown_students(page).first).to_be_visible()


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        permissions = ["clipboard-read", "clipboard-write"]
        page = browser.new_context(offline=True, permissions=permissions).new_page()
        unexpected_events: list[object] = []
        page.on("pageerror", lambda error: unexpected_events.append(error))
        page.on("dialog", lambda dialog: unexpected_events.append(dialog))
        page.on("requestfailed", lambda request: unexpected_events.append(request))
        for check in (
            check_replay,
            check_long_paths,
            check_long_log,
            check_score_formulas,
            check_reproduction,
            check_class_table,
            check_class_subsets,
            check_class_printing,
            check_decisions,
        ):
            check(page)
        check_without_scripts(browser)
        assert not unexpected_events, unexpected_events


if __name__ == "__main__":
    main()
