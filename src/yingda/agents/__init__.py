"""Agents: Python functions, HTTP endpoints and MCP servers that take over a turn."""

from yingda.agents.agent import Agent
from yingda.agents.functions import function_agent
from yingda.agents.router import Agents

__all__ = ["Agent", "Agents", "function_agent"]
