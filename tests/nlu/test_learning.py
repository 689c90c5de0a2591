import pytest

from yingda.nlu.learning import Classifier, Tagger
from yingda.nlu.templates import Sample, Span

SAMPLES = {
    "parcel": ["查一下我的快递", "包裹到哪了", "我的快递什么时候到", "物流信息查询", "东西发货了吗"],
    "recipe": ["红烧肉怎么做", "教我做西红柿炒蛋", "清蒸鲈鱼的做法", "排骨怎么炖好吃", "有没有饺子的菜谱"],
}


@pytest.fixture(scope="module")
def classifier():
    return Classifier.learn(SAMPLES)


@pytest.mark.parametrize(
    ("text", "label"),
    [("帮我看看快遞到没到", "parcel"), ("顺丰的包裹到了吗", "parcel"), ("干煸豆角咋做", "recipe")],
)
def test_new_phrasings(classifier, text, label):
    assert classifier.classify(text).label == label


@pytest.mark.parametrize(
    "text", ["你今年几岁", "后天天气好不好", "关掉书房的台灯", "黑洞是怎么形成的", "", "？？", "做" * 999]
)
def test_out_of_scope(classifier, text):
    assert classifier.classify(text) is None


def test_a_refusal_or_a_cancellation_fits_only_a_label_that_has_one():
    order = {"order": ["帮我下单", "我要下订单", "提交订单"]}
    alone, beside = Classifier.learn(order), Classifier.learn({**order, "cancel": ["把订单取消掉", "退掉这个订单"]})
    assert alone.classify("我想下单").label == "order"
    assert [alone.classify(text) for text in ("先不要下单", "別下單", "帮我取消订单")] == [None] * 3
    assert beside.classify("帮我取消订单").label == "cancel"
    assert beside.classify("不要取消订单") is None


def test_a_long_sample_of_an_intent_with_many_slots_does_not_spoil_the_rest():
    samples = [Sample(f"查{chr(0x4E10 + number)}", (Span(f"slot{number}", 1, 2),)) for number in range(30)]
    samples += [Sample(f"我要去{city}", (Span("city", 3, 5),)) for city in ("北京", "上海", "南京")]
    samples *= 20
    tagger = Tagger.learn({"ask": [*samples, Sample("随便说点什么" * 33)]})
    assert tagger.tag("ask", "我要去杭州") == [Span("city", 3, 5)]


def test_no_samples_decline_everything():
    assert Classifier.learn({"empty": []}).classify("你好") is None


def test_the_cache_is_reused_and_heals(tmp_path, classifier):
    expected = classifier.classify("快递到了吗")
    Classifier.learn(SAMPLES, tmp_path)
    [model] = tmp_path.iterdir()
    written = model.stat().st_ino
    assert Classifier.learn(SAMPLES, tmp_path).classify("快递到了吗") == expected
    assert model.stat().st_ino == written

    model.write_bytes(model.read_bytes()[:100])
    assert Classifier.learn(SAMPLES, tmp_path).classify("快递到了吗") == expected
    Classifier.learn({**SAMPLES, "joke": ["讲个笑话"]}, tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_cache_that_cannot_be_written_is_only_a_warning(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert Classifier.learn(SAMPLES, tmp_path / "file").classify("查快递").label == "parcel"
    assert "not cached" in caplog.text
