"""The weather skill's provider."""

from yingda.settings.core import HttpUrl, Section


class WeatherSettings(Section, frozen=True):
    amap_key: str = ""
    """A Web Service key for Amap (高德). Without one, no request is made and the skill says so."""
    city: str = ""
    """The city meant when a question names none. Without one, the skill asks."""
    url: HttpUrl = "https://restapi.amap.com"
    """Where Amap's API is."""
