"""The finite part of a game's graph that one round of the bracket looks at."""

from collections import deque
from collections.abc import Callable

from seqgen.core.budget import Budget
from seqgen.core.positions import Position
from seqgen.errors import Undecided

_NODE_BYTES = 450
_EDGE_BYTES = 20
_LONGEST_LINE = 100_001


class Exploration:
    """All that `roots` reach through the unsettled positions of `expanded`, which it adds to.

    Nodes are numbered in breadth-first order. Each is inner (its options are in the graph), settled,
    or on the frontier.
    """

    def __init__(
        self,
        roots: list[Position],
        expanded: dict[Position, list[Position]],
        is_settled: Callable[[Position], bool],
        options_of: Callable[[Position], list[Position]],
        budget: Budget,
    ) -> None:
        self._expanded, self._is_settled, self._options_of, self._budget = expanded, is_settled, options_of, budget
        self._numbers = {root: node for node, root in enumerate(roots)}
        self.nodes = list(roots)
        self.parents: list[list[int]] = [[] for _ in roots]
        self.degrees = [0] * len(roots)
        self.inner: list[int] = []
        self.settled: list[int] = []
        self.frontier: deque[int] = deque()
        self.edges = 0
        self.shortage: str | None = None
        self._walk(0, 0)

    def grow(self) -> None:
        """Growing by a factor keeps the total work linear, even along a chain."""
        factor = 4 if 100 * len(self.frontier) < self.edges else 2
        self._walk(len(self.nodes), max(factor * self.edges, self.edges + 2 * len(self.frontier)))

    def _walk(self, visited: int, quota: int) -> None:
        """Sort the nodes from `visited` on, and expand the frontier until there are `quota` edges."""
        nodes, parents, degrees, frontier = self.nodes, self.parents, self.degrees, self.frontier
        expanded, is_settled, number = self._expanded, self._is_settled, self._numbers.setdefault
        count, edges = len(nodes), self.edges
        while True:
            if visited < count:
                node, position = visited, nodes[visited]
                visited += 1
                if is_settled(position):
                    self.settled.append(node)
                    continue
                options = expanded.get(position)
                if options is None:
                    frontier.append(node)
                    continue
            elif frontier and edges < quota:
                position = nodes[frontier[0]]
                try:
                    options = self._options_of(position)
                    self._budget.admit(position, _NODE_BYTES + _EDGE_BYTES * len(options), 1 + len(options))
                except Undecided as error:
                    self.shortage = str(error)
                    break
                node = frontier.popleft()
                expanded[position] = options
            else:
                break
            self.inner.append(node)
            degrees[node] = len(options)
            edges += len(options)
            for option in options:
                child = number(option, count)
                if child == count:
                    count += 1
                    nodes.append(option)
                    parents.append([node])
                    degrees.append(0)
                else:
                    parents[child].append(node)
        self.edges = edges

    def runaway_line(self) -> list[Position]:
        """A line of unsettled positions from the first root, always to the option that was found last."""
        line = dict.fromkeys(self.nodes[:1])
        position = self.nodes[0]
        while len(line) < _LONGEST_LINE:
            onward = [each for each in self._expanded.get(position, ()) if not (each in line or self._is_settled(each))]
            if not onward:
                break
            position = max(onward, key=self._numbers.__getitem__)
            line[position] = None
        return list(line)
