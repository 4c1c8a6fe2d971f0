from typing import NamedTuple


class Path(NamedTuple):
    need: int
    total: int


def enter(path: Path, value: int) -> Path:
    total = path.total + value
    return Path(max(path.need, 1 - total), total)


def beats(a: Path, b: Path) -> bool:
    return a.need < b.need or a.need == b.need and a.total > b.total


class Solution:
    def calculateMinimumHP(self, d: list[list[int]]) -> int:
        m, n = len(d), len(d[0])
        kept = {(0, 0): enter(Path(1, 0), d[0][0])}  # @start
        for r in range(m):
            for c in range(n):
                if r > 0:
                    above = enter(kept[r - 1, c], d[r][c])
                    kept[r, c] = above  # @above
                if c > 0:
                    left = enter(kept[r, c - 1], d[r][c])
                    if r == 0 or beats(left, above):
                        kept[r, c] = left  # @left
        return kept[m - 1, n - 1].need
