import pytest

from yingda.assistant import Assistant
from yingda.settings.loading import load_settings


@pytest.fixture
def home_chat(tmp_path):
    """Opens a conversation with the home skill alone: `home_chat(demo=True, devices=[...])`."""

    def open_chat(demo=False, **home):
        settings = load_settings({"data_dir": str(tmp_path), "home": home}, {})
        return Assistant(builtin=["home"]).chat(settings, demo=demo)

    return open_chat
