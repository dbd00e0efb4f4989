import threading

from playwright.sync_api import expect

from tests.browser.access import access_faults
from tests.browser.pages import PHONE
from tests.mentor.test_passages_only import MISTAKE
from tests.model_server import ModelServer
from tests.servers import Server


def ask(page, question):
    page.get_by_label("Your question").fill(question)
    page.keyboard.press("ControlOrMeta+Enter")
    return page.locator(".mentor article").last


def test_a_reader_on_a_phone_asks_and_follows_the_link(visit, server):
    page = visit(server, viewport=PHONE).open("/lessons/fairness-metrics")
    assert page.evaluate("performance.getEntries().filter((each) => /mentor(.css|.panel)/.test(each.name))") == []
    page.get_by_role("button", name="Ask the mentor").click()
    panel = page.get_by_role("dialog", name="Mentor")
    expect(panel).to_contain_text("No language model is answering.")
    expect(panel).to_contain_text("never a grade")
    ask(page, "x" * 1001)
    expect(panel.get_by_role("alert")).to_contain_text("a question can have 1000")
    answer = ask(page, "wouldn't a perfect model be fair?")
    expect(answer).to_contain_text("From the course")
    assert access_faults(page) == []
    answer.get_by_role("link", name="Step 4").click()
    expect(panel).to_be_hidden()
    expect(page.locator("#step-4")).to_be_in_viewport()
    opener = page.get_by_role("button", name="Ask the mentor")
    expect(opener).to_be_in_viewport(ratio=1)
    button, bar = opener.bounding_box(), page.get_by_role("navigation", name="In this lesson").bounding_box()
    assert button["y"] + button["height"] <= bar["y"] + bar["height"], "It covers the lesson's text"


def test_a_models_text_is_only_text_and_gives_way_to_passages(visit, tmp_path):
    with ModelServer() as model, Server(tmp_path / "data", env=model.env) as server:
        rung = visit(server).workspace()
        page, runs = rung.page, []
        rung.run(MISTAKE)
        diagnosis = page.locator("#output .diagnosis h3").inner_text()
        page.on("request", lambda request: request.url.endswith("/run") and runs.append(request))
        rung.write("not_saved_yet = 1")
        rung.button("Mentor").click()
        expect(page.locator(".mentor header")).to_contain_text("A language model is answering")

        model.reply("Use `max`. <img src=/x> <b>b</b> [a](/x) ![i](/x)\n```\n<script>\n```")
        answer = ask(page, "what is wrong?")
        expect(answer).to_contain_text("From a language model")
        assert answer.locator(".said *").evaluate_all("all => all.map((e) => e.localName)") == [
            "p",
            "code",
            "pre",
            "code",
        ]
        assert ("not_saved_yet" in model.sent, diagnosis in model.sent, runs) == (True, True, [])

        go_on = threading.Event()
        model.reply("Half a thought", go_on, finish=None)
        answer = ask(page, "what does base rate mean")
        expect(answer).to_contain_text("Half a thought")
        go_on.set()
        expect(answer).to_contain_text("broke off")
        expect(answer).not_to_contain_text("Half a thought")
        assert access_faults(page) == []
        page.keyboard.press("Escape")
        expect(rung.button("Mentor")).to_be_focused()
