"""Servers, simulated clients and fake engines, for testing Yingda and the assistants built on it."""
