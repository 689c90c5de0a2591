import pytest

from yingda.errors import BadInput
from yingda.settings.loading import load_settings


@pytest.fixture
def load(tmp_path):
    def load(toml="", encoding="utf-8", **variables):
        (tmp_path / "yingda.toml").write_bytes(toml.encode(encoding))
        return load_settings({}, {"YINGDA_CONFIG": str(tmp_path / "yingda.toml"), **variables})

    return load


def test_variables_override_the_file(load):
    settings = load(
        "[server]\nport = 1\nworkers = 2", YINGDA_SERVER_PORT="9000", YINGDA_SERVER_TRUSTED_PROXIES="10.0.0.1, 10.0.0.2"
    )
    assert (settings.server.port, settings.server.workers) == (9000, 2)
    assert settings.server.trusted_proxies == ("10.0.0.1", "10.0.0.2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_paths_are_relative_to_the_file_however_it_was_saved(load, tmp_path, encoding):
    settings = load('data_dir = "数据"\r\n[skills]\r\npaths = ["技能"]\r\n', encoding)
    assert (settings.data_dir, settings.skills.paths) == (tmp_path / "数据", (tmp_path / "技能",))


@pytest.mark.parametrize(
    ("toml", "variables", "message"),
    [
        ("[server]\nprot = 1", {}, "server.prot is not a setting; did you mean server.port"),
        ("[sever]\nport = 1", {}, "did you mean server"),
        ("port = 1", {}, "did you mean server.port"),
        ("[server]\nport = 70000", {}, "server.port: Expected `int` <= 65535"),
        ("[server", {}, "not valid TOML.*line 1|end of document"),
        ("time_zone = 'Beijing'", {}, "not a name like Asia/Shanghai"),
        ("", {"YINGDA_SERVER_PROT": "1"}, "did you mean YINGDA_SERVER_PORT"),
        ("", {"YINGDA_DATADIR": "x"}, "did you mean YINGDA_DATA_DIR"),
        ("", {"YINGDA_SERVER_PORT": "abc"}, "server.port: Expected `int`"),
    ],
)
def test_a_mistake_is_named(load, toml, variables, message):
    with pytest.raises(BadInput, match=message):
        load(toml, **variables)


def test_other_programs_variables_are_left_alone(load):
    kubernetes = {"YINGDA_SERVICE_HOST": "10.0.0.1", "YINGDA_SERVICE_PORT": "80", "YINGDA_PORT": "tcp://10.0.0.1:80"}
    settings = load(OPENAI_BASE_URL="http://127.0.0.1:1", **kubernetes)
    assert (settings.server.host, settings.model.url) == ("127.0.0.1", "")
