"""Rewrites Kokoro's graph, so that its costly vocoder can skip the silence around a clause, and use 8 bits.

The vocoder normalises every layer over time, so simply cropping its input changes the voice. Its
means are therefore made weighted: a few silent frames that are kept stand for those that are not.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx.utils import Extractor

_FEATURES = "/decoder/decoder/decode.3/Div_4_output_0"
_PITCH = "/decoder/decoder/Unsqueeze_output_0"
_FINE_BLOCKS = ("/resblocks.3/", "/resblocks.4/", "/resblocks.5/", "/noise_res.1/")
# Seven bits, since sums of eight-bit products saturate on processors without VNNI.
_LARGEST_WEIGHT = 63


def split(source: Path, target: Path) -> None:
    """Writes `prosody.onnx`, `vocoder.onnx` and `vocoder-int8.onnx` into the folder `target`."""
    extractor = Extractor(onnx.load(source))
    onnx.save(extractor.extract_model(["input_ids", "style", "speed"], [_FEATURES, _PITCH]), target / "prosody.onnx")
    vocoder = extractor.extract_model([_FEATURES, _PITCH, "style"], ["waveform"])
    _weight_means(vocoder.graph)
    onnx.save(vocoder, target / "vocoder.onnx")
    _quantise(vocoder)
    onnx.save(vocoder, target / "vocoder-int8.onnx")


def _weight_means(graph: onnx.GraphProto) -> None:
    """Adds a column of weights as an input, for each of the vocoder's two time scales."""
    for name in ("coarse", "fine"):
        graph.input.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None, 1]))
    for node in graph.node:
        if node.op_type == "ReduceMean":
            weights = "fine" if any(block in node.name for block in _FINE_BLOCKS) else "coarse"
            node.CopyFrom(onnx.helper.make_node("MatMul", [node.input[0], weights], list(node.output), node.name))


def _quantise(model: onnx.ModelProto) -> None:
    """Only the residual blocks' convolutions, which are most of the work."""
    model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    nodes: list[onnx.NodeProto] = []
    for node in model.graph.node:
        costly = node.op_type == "Conv" and ("/resblocks." in node.name or "/noise_res." in node.name)
        nodes += _as_product(node, model.graph) if costly else [node]
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)


def _as_product(convolution: onnx.NodeProto, graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    """Each window becomes a row of an integer matrix product. The runtime's `ConvInteger` is slower than floats."""
    signal, kernel_name, bias = convolution.input
    stored = next(each for each in graph.initializer if each.name == kernel_name)
    kernel = onnx.numpy_helper.to_array(stored)
    graph.initializer.remove(stored)
    weights = kernel.transpose(2, 1, 0).reshape(-1, len(kernel))
    steps = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT
    taps = np.arange(kernel.shape[2]) * onnx.helper.get_node_attr_value(convolution, "dilations")[0]
    edge = taps[-1] // 2
    nodes: list[onnx.NodeProto] = []

    def constant(value: ArrayLike) -> str:
        name = f"{convolution.name}/constant{len(graph.initializer)}"
        graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(value), name))
        return name

    def apply(operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{convolution.name}/{len(nodes)}"
        nodes.append(onnx.helper.make_node(operator, inputs, [name], **attributes))
        return name

    levels = apply("DynamicQuantizeLinear", signal)
    nodes[-1].output.extend([step := f"{levels}/step", zero := f"{levels}/zero"])
    frames = apply("Transpose", levels, perm=[0, 2, 1])
    starts = apply("Range", constant(0), apply("Squeeze", apply("Shape", signal, start=2)), constant(1))
    places = apply("Add", apply("Unsqueeze", starts, constant([1])), constant(taps))
    windows = apply("Gather", apply("Pad", frames, constant([0, edge, 0, 0, edge, 0]), zero), places, axis=1)
    rows = apply("Reshape", windows, constant([1, -1, len(weights)]))
    operands = (rows, constant(np.round(weights / steps).astype(np.int8)), step, constant(steps), zero, "", bias)
    product = apply("MatMulIntegerToFloat", *operands, domain="com.microsoft")
    return [*nodes, onnx.helper.make_node("Transpose", [product], convolution.output, perm=[0, 2, 1])]
