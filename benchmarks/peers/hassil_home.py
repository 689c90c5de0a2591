"""hassil as Home Assistant calls it, with its zh-CN sentences. Reads a job on standard input; runs in its own venv."""

import json
import sys
import time

from hassil import Intents, TextSlotList, recognize_best
from home_assistant_intents import get_intents

ACTIONS = {"HassTurnOn": "turnOn", "HassTurnOff": "turnOff"}

job = json.load(sys.stdin)
intents = Intents.from_dict(get_intents("zh-CN"))
# Entities commonly carry their room in their name.
names = [(each["room"] + each["name"], each["name"], {"domain": each["domain"]}) for each in job["devices"]]
rooms = {each["room"] for each in job["devices"]} - {""}
lists = {
    "name": TextSlotList.from_tuples(names, allow_template=False),
    "area": TextSlotList.from_strings(rooms, allow_template=False),
    "floor": TextSlotList.from_strings([]),
}


def recognise(text):
    result = recognize_best(text, intents, slot_lists=lists, language="zh-CN", best_slot_name="name")
    if result and "name" in result.entities:
        return [ACTIONS.get(result.intent.name), result.entities["name"].value]
    return None


recognise("打开灯")
start = time.process_time()
heard = list(map(recognise, job["texts"]))
json.dump({"heard": heard, "seconds": (time.process_time() - start) / len(heard)}, sys.stdout)
