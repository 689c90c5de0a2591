"""The peer of benchmarks/xiaoyi.py: `a2a-sdk` on uvicorn, sending a set number of frames."""

import sys

import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

PORT, FRAMES = map(int, sys.argv[1:])


class Streamer(AgentExecutor):
    async def execute(self, context, event_queue):
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        for piece in range(FRAMES - 2):
            await updater.add_artifact([new_text_part("四个汉字")], artifact_id="answer", append=piece > 0)
        await updater.complete()

    async def cancel(self, context, event_queue):
        raise NotImplementedError


card = AgentCard(
    name="peer",
    description="Streams fixed text.",
    version="1",
    supported_interfaces=[
        AgentInterface(url=f"http://127.0.0.1:{PORT}", protocol_binding="JSONRPC", protocol_version="1.0")
    ],
    capabilities=AgentCapabilities(streaming=True),
    default_input_modes=["text"],
    default_output_modes=["text"],
    skills=[AgentSkill(id="stream", name="stream", description="Streams fixed text.", tags=["text"])],
)
routes = create_jsonrpc_routes(DefaultRequestHandler(Streamer(), InMemoryTaskStore(), card), "/agent/message")
app = Starlette(routes=[*routes, Route("/healthz", lambda _: Response())])
uvicorn.run(app, host="127.0.0.1", port=PORT, loop="uvloop", http="httptools", log_level="error", access_log=False)
