"""Wrong: takes files a and h to be adjacent."""

import re
import sys

names = re.findall("([a-h])([1-8])", sys.stdin.read())
pawns = {("abcdefgh".index(file), int(rank)) for file, rank in names}
print(sum(any(((x + side) % 8, y - 1) in pawns for side in (-1, 1)) for x, y in pawns))
