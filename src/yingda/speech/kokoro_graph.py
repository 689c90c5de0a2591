"""Splits Kokoro's graph, so that its costly vocoder can skip the second of silence around each clause.

The vocoder normalises every layer over time, so simply cropping its input changes the voice. Its
means are therefore made weighted: a few silent frames that are kept stand for those that are not.
"""

from pathlib import Path

import onnx
from onnx.utils import Extractor

_FEATURES = "/decoder/decoder/decode.3/Div_4_output_0"
_PITCH = "/decoder/decoder/Unsqueeze_output_0"
_FINE_BLOCKS = ("/resblocks.3/", "/resblocks.4/", "/resblocks.5/", "/noise_res.1/")


def split(source: Path, target: Path) -> None:
    """Writes `prosody.onnx` and `vocoder.onnx` into the folder `target`."""
    extractor = Extractor(onnx.load(source))
    onnx.save(extractor.extract_model(["input_ids", "style", "speed"], [_FEATURES, _PITCH]), target / "prosody.onnx")
    vocoder = extractor.extract_model([_FEATURES, _PITCH, "style"], ["waveform"])
    _weight_means(vocoder.graph)
    onnx.save(vocoder, target / "vocoder.onnx")


def _weight_means(graph: onnx.GraphProto) -> None:
    """Adds a column of weights as an input, for each of the vocoder's two time scales."""
    for name in ("coarse", "fine"):
        graph.input.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None, 1]))
    for node in graph.node:
        if node.op_type == "ReduceMean":
            weights = "fine" if any(block in node.name for block in _FINE_BLOCKS) else "coarse"
            node.CopyFrom(onnx.helper.make_node("MatMul", [node.input[0], weights], list(node.output), node.name))
