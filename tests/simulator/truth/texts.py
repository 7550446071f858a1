import json
import re

from trying import attempt

for each in (json, re):
    print([name for name in sorted(dir(each)) if name[0] != "_"])
print(json.dumps({"a": [1, None, True, "é"]}), json.dumps((1, 2), separators=(",", ":")))
print(json.loads(b'{"a": 1}'), re.sub("a+", "b", "caat"), re.compile(" +").split("a  b"))
try:
    json.dumps(1, indent=2)
except TypeError:
    print("no indent")
attempt(lambda: re.search(r"(\d+)C", "at 21C").group(1))
