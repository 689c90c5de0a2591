"""The reply model: any OpenAI-compatible endpoint, streamed."""

from yingda.llm.messages import Message
from yingda.llm.model import ReplyModel

__all__ = ["Message", "ReplyModel"]
