"""Times JioNLP's extraction of time expressions: sentences as JSON on standard input, seconds on the last line."""

import json
import sys
import time

import jionlp

sentences = json.load(sys.stdin)
for sentence in sentences[:20]:
    jionlp.ner.extract_time(sentence)
start = time.process_time()
for sentence in sentences:
    jionlp.ner.extract_time(sentence)
print(time.process_time() - start)
