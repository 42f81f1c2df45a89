"""Wrong: counts the pawns that guard another, in place of those that are guarded."""

import re
import sys

pawns = {(ord(name[0]), int(name[1])) for name in re.findall("[a-h][1-8]", sys.stdin.read())}
print(sum((x - 1, y + 1) in pawns or (x + 1, y + 1) in pawns for x, y in pawns))
