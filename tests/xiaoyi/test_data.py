import dataclasses
import json
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yingda.protocols import xiaoyi
from yingda.protocols.xiaoyi import WireError


def wire(value):
    return json.loads(xiaoyi.encode(value))


def full_part():
    return xiaoyi.data_part(
        commands=[xiaoyi.intent_call("org.example.todo", "FindTodo"), xiaoyi.deep_link("todo://4", "待办")],
        cards=[xiaoyi.card("todo", {"title": "买菜"}, "EmbedMarkdown")],
        chips=[xiaoyi.chip("还有呢", icon="https://example.org/i.png")],
        references=[xiaoyi.reference("菜价", "https://example.org/a", icon="https://example.org/i.png")],
    )


def test_a_part_has_the_documented_shape():
    call = {
        "executeMode": "background",
        "bundleName": "org.example.todo",
        "intentName": "FindTodo",
        "intentParam": {},
        "actionResponse": True,
    }
    chip = {
        "content": "superlink://vassistant?text=还有呢&startmode=recognize",
        "domain": "AIGC",
        "icon": "https://example.org/i.png",
    }
    page = {
        "title": "菜价",
        "subTitle": "example.org",
        "link": {"webLink": {"startMode": 0, "url": "https://example.org/a"}},
        "imageInfo": {"small": {"url": "https://example.org/i.png"}},
    }
    site = {"name": "example.org", "source": "web"}
    assert wire(full_part()) == {
        "kind": "data",
        "data": {
            "commands": [
                {"header": {"namespace": "Common", "name": "Action"}, "payload": {"executeParam": call}},
                {
                    "header": {"namespace": "Command", "name": "Deeplink"},
                    "payload": {"url": "todo://4", "appName": "待办"},
                },
            ],
            "cardsInfo": [{"cardName": "todo", "cardData": {"title": "买菜"}, "displayType": "EmbedMarkdown"}],
            "chipsInfo": {"displayChips": {"chipsList": [chip]}},
            "reference": {"items": [{"params": site, "card": {"type": "leftPictureRightText", "params": page}}]},
        },
    }
    assert xiaoyi.parse_data(wire(full_part())["data"]) == full_part().data


MISSING = object()
CHIP = "chipsInfo.displayChips.chipsList[0]"
PAGE = "reference.items[0].card.params"


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("commands[0].header.namespace", MISSING),
        ("commands[0].header.name", ""),
        ("commands[0].payload.executeParam.executeMode", "later"),
        ("commands[0].payload.executeParam.actionResponse", MISSING),
        ("commands[0].payload.executeParam.intentParam", []),
        ("commands[1].payload.appName", MISSING),
        ("commands[1].payload.appType", "Android"),
        ("cardsInfo", {}),
        ("cardsInfo[0].cardName", MISSING),
        ("cardsInfo[0].cardData", [1]),
        ("cardsInfo[0].displayType", "Inline"),
        (f"{CHIP}.content", "还有呢"),
        (f"{CHIP}.content", "superlink://vassistant?text=还有呢"),
        (f"{CHIP}.content", "superlink://vassistant?text=A&B&startmode=recognize"),
        (f"{CHIP}.content", "superlink://vassistant?text=C#好学吗&startmode=recognize"),
        (f"{CHIP}.content", "superlink://vassistant?text=涨了5%吗&startmode=recognize"),
        (f"{CHIP}.content", f"superlink://vassistant?text={'长' * 65}&startmode=recognize"),
        (f"{CHIP}.domain", "news"),
        (f"{CHIP}.icon", "file:///i.png"),
        ("reference.items", MISSING),
        ("reference.items[0].params.source", MISSING),
        ("reference.items[0].card.type", "topPicture"),
        (f"{PAGE}.subTitle", MISSING),
        (f"{PAGE}.link.webLink.startMode", 2),
        (f"{PAGE}.link.webLink.url", "javascript:alert(1)"),
        (f"{PAGE}.imageInfo.small.url", "data:,"),
    ],
)
def test_an_error_names_the_path(path, value):
    data = place = wire(full_part())["data"]
    *steps, last = path.replace("[", ".").replace("]", "").split(".")
    for step in steps:
        place = place[int(step) if step.isdigit() else step]
    if value is MISSING:
        del place[last]
    else:
        place[last] = value
    with pytest.raises(WireError) as caught:
        xiaoyi.parse_data(data)
    assert caught.value.path == f"data.{path}"


@pytest.mark.parametrize(
    ("build", "field"),
    [
        (lambda: xiaoyi.card("", {}), "cardName"),
        (lambda: xiaoyi.card("c", "text"), "cardData"),
        (lambda: xiaoyi.card("c", [1]), "cardData.items[0]"),
        (lambda: xiaoyi.card("c", {"a": object()}), "cardData"),
        (lambda: xiaoyi.card("c", {}, "Inline"), "displayType"),
        (lambda: xiaoyi.chip("长" * 65), "content"),
        (lambda: xiaoyi.chip(" "), "content"),
        (lambda: xiaoyi.chip("好", "news"), "domain"),
        (lambda: xiaoyi.reference("", "https://example.org"), "title"),
        (lambda: xiaoyi.reference("t", "ftp://example.org/a"), "webLink.url"),
        (lambda: xiaoyi.reference("t", "https://"), "webLink.url"),
        (lambda: xiaoyi.reference("t", "https://example.org:port/"), "webLink.url"),
        (lambda: xiaoyi.intent_call("b", "i", mode="later"), "executeMode"),
        (lambda: xiaoyi.intent_call("b", "i", result_filter=xiaoyi.ResultFilter("GREY", [])), "type"),
        (lambda: xiaoyi.deep_link("todo://4", ""), "appName"),
        (lambda: xiaoyi.command("", "Play"), "namespace"),
        (lambda: xiaoyi.web_jump("javascript:alert(1)"), "webURL"),
        (lambda: xiaoyi.service_jump("p", "", "m"), "faLink.serviceName"),
        (lambda: xiaoyi.data_part(cards=[xiaoyi.Card("c", {}, "Inline")]), "data.cardsInfo[0].displayType"),
    ],
)
def test_builders_refuse_bad_values(build, field):
    with pytest.raises(WireError) as caught:
        build()
    assert caught.value.path.endswith(field)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.sampled_from("&#%+=? \n\t/2F天a") | st.characters(codec="utf-8"), max_size=64).filter(str.strip))
def test_no_question_breaks_or_extends_the_link(question):
    chip = xiaoyi.chip(question)
    link = urlsplit(chip.content)
    assert not link.fragment
    assert parse_qs(link.query) == {"text": [question], "startmode": ["recognize"]}
    assert chip.question == question


def test_the_limit_counts_the_question_before_escaping():
    assert xiaoyi.chip("%" * 64).question == "%" * 64


def test_several_records_go_under_items():
    @dataclasses.dataclass
    class Todo:
        title: str

    assert xiaoyi.card("todo", [Todo("买菜"), {"title": "做饭"}]).card_data == {
        "items": [{"title": "买菜"}, {"title": "做饭"}]
    }


def test_jumps_travel_in_card_data():
    jumps = {
        "page": xiaoyi.web_jump("https://example.org/h5"),
        "service": xiaoyi.service_jump("org.example", "Main", "entry", {"id": 4}),
        "app": xiaoyi.app_jump("todo://4", "待办", "org.example"),
    }
    service = {"packageName": "org.example", "serviceName": "Main", "moduleName": "entry", "faParams": '{"id":4}'}
    assert xiaoyi.card("c", jumps).card_data == {
        "page": {"webURL": "https://example.org/h5"},
        "service": {"faLink": service},
        "app": {"deepLink": {"url": "todo://4", "appName": "待办", "appPackage": "org.example"}},
    }


def test_commands_know_the_name_of_their_result():
    commands = [
        xiaoyi.location_request(),
        xiaoyi.intent_call("b", "Find", wants_result=False),
        xiaoyi.deep_link("todo://4", "待办"),
        xiaoyi.command("Player", "Play", {"id": 1}),
    ]
    sent = xiaoyi.data_part(commands=commands).data.commands
    assert [each.result_name for each in sent] == ["GetCurrentLocation", None, None, "Play"]
    assert sent[0].payload["needUploadResult"] is True
    assert wire(sent[3]) == {"header": {"namespace": "Player", "name": "Play"}, "payload": {"id": 1}}


def test_the_sign_in_link_escapes_its_values():
    assert xiaoyi.sign_in_link("1&x=2", "a") == "superlink://vassistant?hwIdAuth=phone&appId=1%26x%3D2&agentId=a"


@pytest.mark.parametrize(("text", "shown"), [("好" * 57, 57), ("好" * 58, 57), ("a" * 84, 84), ("a" * 85, 83)])
def test_a_push_headline_fits_the_notification(text, shown):
    task = wire(xiaoyi.push_message("hook", "device", text))["result"]
    assert len(task["pushText"]) == shown
    assert task["artifacts"][0]["parts"] == [{"kind": "text", "text": text}]
