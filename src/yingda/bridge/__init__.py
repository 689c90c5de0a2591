"""An AIUI app as the assistant's upstream, so that it can serve as a Xiaoyi agent."""

from yingda.runtime import Runtime


def attach(runtime: Runtime) -> None:
    """If an upstream is configured, send every turn there. Only then is the AIUI client loaded."""
    if runtime.settings.aiui.upstream.url:
        from yingda.bridge.upstream import Bridge

        runtime.upstream = Bridge(runtime.settings.aiui.upstream)
