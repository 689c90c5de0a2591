"""Pipecat's side of `voice_workload`."""

import asyncio
import os

import uvloop
from loguru import logger
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.turns.user_start import VADUserTurnStartStrategy
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

from benchmarks.peers.voice_workload import BYTES_A_CHARACTER, FRAMES, PIECES, QUESTION, drive

running = []


class Recogniser(SegmentedSTTService):
    async def run_stt(self, audio):
        yield frames.TranscriptionFrame(QUESTION, "user", "")


class Model(FrameProcessor):
    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if not isinstance(frame, frames.LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        await self.push_frame(frames.LLMFullResponseStartFrame())
        for piece in PIECES:
            await self.push_frame(frames.LLMTextFrame(piece))
        await self.push_frame(frames.LLMFullResponseEndFrame())


class Synthesiser(TTSService):
    async def run_tts(self, text, context_id):
        yield frames.TTSAudioRawFrame(bytes(len(text) * BYTES_A_CHARACTER), 16000, 1, context_id=context_id)


class Speaker(FrameProcessor):
    spoken = 0

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.TTSAudioRawFrame):
            self.spoken += len(frame.audio)
        elif not isinstance(frame, frames.InputAudioRawFrame):
            await self.push_frame(frame, direction)


async def open_session():
    stop = SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0)
    strategies = UserTurnStrategies(start=[VADUserTurnStartStrategy()], stop=[stop])
    context = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(user_turn_strategies=strategies)
    )
    speaker, started, ended = Speaker(), asyncio.Event(), asyncio.Event()
    synthesiser = Synthesiser(push_start_frame=True, push_stop_frames=True)
    # Audio stops at the recogniser, so that no later stage pays for passing it on.
    stages = [Recogniser(audio_passthrough=False), context.user(), Model(), synthesiser, speaker, context.assistant()]
    rates = PipelineParams(audio_in_sample_rate=16000, audio_out_sample_rate=16000)
    worker = PipelineWorker(
        Pipeline(stages), params=rates, enable_rtvi=False, enable_turn_tracking=False, idle_timeout_secs=None
    )
    worker.add_event_handler("on_pipeline_started", lambda *_: started.set())
    context.assistant().add_event_handler("on_assistant_turn_stopped", lambda *_: ended.set())
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    running.append(asyncio.create_task(runner.run()))
    await started.wait()

    async def turn():
        ended.clear()
        speaker.spoken = 0
        await worker.queue_frame(frames.VADUserStartedSpeakingFrame())
        for frame in FRAMES:
            await worker.queue_frame(frames.InputAudioRawFrame(frame, 16000, 1))
            await asyncio.sleep(0)
        await worker.queue_frame(frames.VADUserStoppedSpeakingFrame())
        await ended.wait()
        return speaker.spoken

    return turn


async def main():
    await drive(open_session)
    os._exit(0)  # winding down hundreds of pipelines is not what is measured


logger.remove()
uvloop.run(main())
