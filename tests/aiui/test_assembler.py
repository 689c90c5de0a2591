import json

from hypothesis import given
from hypothesis import strategies as st

from tests.aiui.devices import b64
from yingda.protocols.aiui import assemble, decode


def message(sub, body, seq=0, intent=0, stmid="1", status=1):
    part = {"audio" if sub == "tts" else "text": b64(body), "seq": seq}
    header = {"code": 0, "sid": "s", "stmid": stmid, "status": status}
    return json.dumps({"header": header, "parameter": {sub: {"loc": {"intent": intent}}}, "payload": {sub: part}})


def heard(sn, text, **correction):
    return {"text": {"sn": sn, "ws": [{"cw": [{"w": text}]}], **correction}}


def turns(*messages):
    return assemble(map(decode, messages))


CORRECTED = [
    heard(1, "打", pgs="apd"),
    heard(2, "打开", pgs="rpl", rg=[1, 1]),
    heard(3, "窗", pgs="apd"),
    heard(4, "窗帘", pgs="rpl", rg=[3, 3]),
    heard(5, "。", pgs="apd", ls=True),
]


@given(st.permutations(CORRECTED))
def test_corrections_apply_in_any_order_of_arrival(pieces):
    (turn,) = turns(*(message("iat", piece, piece["text"]["sn"]) for piece in pieces))
    assert (turn.transcript, turn.problems) == ("打开窗帘。", [])


def test_replies_go_by_intent_and_seq_whichever_way_they_are_counted():
    tidy = message("cbm_tidy", {"intent": [{"index": 0, "value": "甲"}, {"index": 1, "value": "乙"}]})
    for third in (2, 0):
        (turn,) = turns(tidy, message("nlp", "二", 1), message("nlp", "三", third, 1), message("nlp", "一", 0))
        assert [(intent.query, intent.reply) for intent in turn.intents] == [("甲", "一二"), ("乙", "三")]
        assert turn.problems == []


def test_gaps_and_repeats_are_reported():
    replies = [message("nlp", "字", seq) for seq in (0, 0, 10**15)]
    (turn,) = turns(*replies, message("tts", b"ab", 1), message("tts", b"cd", 3, status=2))
    assert (turn.reply, turn.audio, turn.finished) == ("字字", b"abcd", True)
    assert turn.problems == [
        "tts seq 2 is missing",
        f"nlp seq 1 to {10**15 - 1} are missing",
        "intent 0: nlp seq 0 came twice",
    ]


def test_audio_counted_from_zero_is_no_gap():
    assert turns(message("tts", b"ab", 0), message("tts", b"cd", 1))[0].problems == []


def test_interleaved_turns_are_kept_apart():
    found = turns(
        message("nlp", "旧", stmid="0-1"), message("nlp", "新", stmid="0-2"), message("nlp", "的", 1, stmid="0-1")
    )
    assert [turn.reply for turn in found] == ["旧的", "新"]


def test_sdk_results_with_no_ids_are_cut_into_turns():
    answer = {"intent": {"rc": 0, "answer": {"text": "好"}}}
    found = turns(*map(json.dumps, [heard(1, "开灯"), answer, heard(1, "关灯"), answer]))
    assert [(turn.transcript, turn.reply) for turn in found] == [("开灯", "好"), ("关灯", "好")]


def test_decode_shows_a_log_as_a_timeline(yingda, tmp_path):
    lines = [
        "10:00:01 [ws] opened {not json}",
        f"10:00:02 recv: {message('iat', heard(1, '几点了'), 1)} (88 bytes)",
        "10:00:03 recv: " + message("nlp", "丢了")[:60],
        json.dumps(json.loads(message("nlp", "八点\x1b[2J", 1, status=2)), indent=2),
    ]
    log = tmp_path / "设备.log"
    log.write_bytes("\r\n".join(["日志", *lines]).encode("gbk"))
    done = yingda("decode", log, check=False)
    assert done.returncode == 1
    assert "line 4: broken JSON" in done.stderr
    for expected in ("Turn 1", "heard: 几点了", "reply: 八点\\x1b[2J", "problem: nlp seq 0 is missing"):
        assert expected in done.stdout


def test_decode_prints_json_from_standard_input(yingda):
    given = f"[{message('cbm_novel', {'a': 1}, intent=2)},\n{json.dumps(heard(1, '好'))}]"
    assert [json.loads(line) for line in yingda("decode", "--json", input=given).stdout.splitlines()] == [
        {"sub": "cbm_novel", "intent": 2, "value": {"a": 1}},
        {"sub": "iat", "intent": None, "value": heard(1, "好")["text"]},
    ]
    cut = json.dumps({"cbm_knowledge": {"text": json.dumps([{"docName": "半\ud83d"}])}})
    assert json.loads(yingda("decode", "--json", input=cut).stdout)["value"] == [{"docName": "半\ud83d"}]
    assert "no AIUI message" in yingda("decode", input="nothing", check=False).stderr
