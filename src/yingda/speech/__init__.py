"""Hearing and speaking. `Speech` holds the shared engines; `conversation` is the voice loop over them."""

from yingda.speech.service import Speech

__all__ = ["Speech"]
