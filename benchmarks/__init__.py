"""Each topic is a module with `measure(data) -> Iterator[Figure]`. Run them with `python -m benchmarks`."""
