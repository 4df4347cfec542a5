"""Where the boxes and arrows of a dependency graph go. Graphviz sees sizes only, never a user's text."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from pygraphviz import AGraph

from proofcheck.library import Claim
from proofcheck.proving import Lemma

LETTER, LINE = 6.4, 14  # in pixels, for the page's 13px type
INCH, WIDEST = 72, 1100  # a graph that is wider would shrink too far to be read


class Node(NamedTuple):
    lemma: Lemma
    x: float
    y: float
    width: float
    height: float
    label: list[str]


class Edge(NamedTuple):
    used: Lemma
    user: Lemma
    path: str  # in SVG's notation


class Graph(NamedTuple):
    width: float
    height: float
    nodes: list[Node]
    edges: list[Edge]


def graphs(theorems: Sequence[Lemma], cited: Mapping[Claim, list[Lemma]]) -> Iterator[tuple[Lemma, Graph]]:
    """One for each theorem. To keep them small, each stops at other theorems and at what is already drawn."""
    drawn = set(theorems)
    for theorem in theorems:
        uses, pending = {}, [theorem]
        for lemma in pending:
            uses[lemma] = [used for used in cited[lemma] if not used.is_law]  # laws would only clutter it
            pending += [used for used in uses[lemma] if used not in drawn]
            drawn.update(uses[lemma])
        if uses[theorem]:
            wide = layout(uses, "LR")
            yield (
                theorem,
                wide if wide.width <= WIDEST else min(wide, layout(uses, "TB"), key=lambda g: g.width),
            )


def layout(uses: Mapping[Lemma, Sequence[Lemma]], direction: str) -> Graph:
    """Arrows run from a claim to those that use it. A lemma that is only used gets a box too."""
    pairs = [(used, user) for user in uses for used in uses[user]]
    number = {lemma: n for n, lemma in enumerate(dict.fromkeys([*uses, *(used for used, _ in pairs)]))}
    labels = {lemma: wrap(lemma.id, 13, break_long_words=False) for lemma in number}
    sizes = {lemma: _size(label) for lemma, label in labels.items()}
    graph = AGraph(directed=True, rankdir=direction, nodesep=0.1, ranksep=0.25)
    graph.node_attr.update(shape="box", label="", fixedsize=True)
    graph.edge_attr.update(arrowsize=0.4)
    for lemma, n in number.items():
        graph.add_node(n, width=sizes[lemma][0] / INCH, height=sizes[lemma][1] / INCH)
    graph.add_edges_from((number[used], number[user]) for used, user in pairs)
    graph.layout("dot")
    *_, width, height = map(float, graph.graph_attr["bb"].split(","))

    def point(position: str) -> tuple[float, float]:
        x, y = map(float, position.split(","))
        return x, round(height - y, 1)  # Graphviz counts upwards

    def path(used: Lemma, user: Lemma) -> str:
        tip, *curve = graph.get_edge(number[used], number[user]).attr["pos"].removeprefix("e,").split()
        start, *rest, end = ("{},{}".format(*point(position)) for position in [*curve, tip])
        return f"M{start}C{' '.join(rest)}L{end}"

    nodes = [
        Node(lemma, *point(graph.get_node(n).attr["pos"]), *sizes[lemma], labels[lemma])
        for lemma, n in number.items()
    ]
    return Graph(width, height, nodes, [Edge(*pair, path(*pair)) for pair in pairs])


def _size(label: list[str]) -> tuple[int, int]:
    letters = max((len(line) + 0.6 * line.count("m") for line in label), default=0)
    return round(LETTER * letters + 8), LINE * len(label) + 6
