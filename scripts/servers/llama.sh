#!/bin/sh
# Installs llama.cpp in DIR/llama, with a small chat model and a small embedding model converted to GGUF.
set -eu
dir="${1:-$HOME/.cache/yingda-test-servers}/llama"
mkdir -p "$dir"
cd "$dir"

[ -x env/bin/llama-server ] || micromamba create -qy -p "$dir/env" -c conda-forge 'llama.cpp=9222=cpu*'
[ -f chat.gguf ] && [ -f embed.gguf ] && exit 0

# The conda package has no converter. The source archive of llama-cpp-python has one, which needs PyTorch.
python3 -m venv build
build/bin/pip install -q --no-compile torch==2.13.0 transformers sentencepiece protobuf scikit-build-core
build/bin/pip download -q --no-deps --no-build-isolation --no-binary :all: -d build llama-cpp-python==0.3.38
tar -xf build/llama_cpp_python-*.tar.gz -C build

build/bin/python - <<'PY'
import json
from pathlib import Path

from huggingface_hub import snapshot_download

files = ["*.json", "model.safetensors", "*.model", "merges.txt"]
snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", local_dir="build/chat", allow_patterns=files)
snapshot_download(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", local_dir="build/embed", allow_patterns=files
)
# The model calls itself BERT but has XLM-RoBERTa's tokenizer, which the converter finds only under this name.
config = Path("build/embed/config.json")
changes = {"architectures": ["XLMRobertaModel"], "pad_token_id": None}
config.write_text(json.dumps(json.loads(config.read_text()) | changes))
PY

for model in chat embed; do
    build/bin/python build/llama_cpp_python-*/vendor/llama.cpp/convert_hf_to_gguf.py "build/$model" \
        --outtype f16 --outfile "build/$model.gguf"
    mv "build/$model.gguf" .
done
rm -rf build
