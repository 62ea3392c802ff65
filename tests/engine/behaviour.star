# What cells can rely on beyond the textbook results. It must run with no warning.

load("loaded.star", "jugs", "poured", "town")

# --- The ways of writing a graph
def order(edges, **options):
    return graph(edges, start="A", goal="C", **options).successors("B")

expect(order({"A": {"B": 2}, "B": [("C", 3), "A"]}), [("C", 3), ("A", 1)])
expect(order([("A", "B"), ["C", "B", 0.5]], directed=False), [("A", 1), ("C", 0.5)])
expect(order({"A": ["B"], "B": ["C", "A"]}, directed=False), [("C", 1), ("A", 1)])
expect(bfs(graph({1: [2, 3], 3: [(4, 9)]}, start=1, goal=4)).cost, 10)
expect(bfs(graph({(0, 0): [(0, 1)]}, start=(0, 0), goal=(0, 1))).path, [(0, 0), (0, 1)])
expect(bfs(graph({0: [10, 9, 1.5]}, start=0, goal=10), ties="name").taken, [0, 1.5, 9, 10])
expect(type(ucs(graph([("a", "b", 0.5), ("b", "c", 1.5)], "a", "c")).cost), "int")
expect(ucs(town, goal=["School", "Park"]).path, ["Home", "Park"])

# --- A problem's attributes
expect((town.start, town.goal, town.states), ("Home", "School", ["Home", "Park", "School"]))
expect((town.h, town.h_of("Park"), town.edges[0]), ({"Home": 4, "Park": 3, "School": 0}, 3, ("Home", "Park", 2)))
expect(astar(town, h=dict(town.h, Park=1)).problem.h["Park"], 1)
expect(astar(town, h=lambda place: 1 if place == "Park" else 0).rounds[1].f, 3)

# --- Grids
field = grid(["...", ".#.", "~.."], start=(0, 0), goal=(2, 2), moves=8, terrain={"~": 5})
expect((astar(field).cost, field.h[(0, 0)], field.rows[2], len(field.states)), (40, 28, "~..", 8))
expect(field.successors((1, 0)), [((0, 0), 10), ((2, 0), 50)])
expect(astar(grid(field.rows, (0, 0), (2, 2), moves=8, corners=True)).cost, 34)
expect(astar(field, goal=[0, 2]).rounds[0].h, 20)
expect(astar(field, goal=(1, 1)).outcome, "failure")
expect(bidirectional(field, goal=(1, 1)).outcome, "failure")
expect(astar(grid(["...."] * 5, (0, 0), (4, 3), h="euclidean")).rounds[0].h, 5)

# --- Puzzles
korf = puzzle((14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15), goal=list(range(16)))
solved = ida_star(korf)
expect((solved.moves, solved.optimal, solved.limit), (45, True, 45))
for search in [bfs, astar, dfs, iddfs, ida_star, bidirectional]:
    stuck = search(korf, start=[0, 2, 1] + list(range(3, 16)))
    expect((stuck.outcome, stuck.taken), ("failure", []))

small = puzzle((8, 3, 5, 4, 1, 6, 2, 7, 0), goal=(1, 2, 3, 8, 0, 4, 7, 6, 5))
expect(astar(small, h=small.h_of).taken, astar(small).taken)
expect(ida_star(small, h=small.h_of).taken, ida_star(small).taken)

# --- Problems made of functions, and values that come through `load`
expect((poured.moves, bfs(jugs).path, iddfs(jugs).moves), (6, poured.path, 6))
expect((poured.optimal, ucs(jugs).optimal), (None, True))
expect((len(distances(jugs)), audit(jugs).true_cost[(0, 0)]), (14, 6))
expect(bfs(jugs, goal=(4, 3)).moves, 2)
expect(mark(poured, poured.taken).ok)

# --- Runs
expect(ucs(town).rounds[1].improved, [("School", 9, 5)])
expect((ucs(town).rounds[0].pushed, ucs(town).rounds[2].path), (["Park", "School"], ["Home", "Park", "School"]))
expect((ucs(town).generated, ucs(town).expansions, ucs(town).meeting), (4, 2, None))
expect([(step.limit, step.outcome, step.cost) for step in iddfs(town).iterations], [(0, "cutoff", None), (1, "found", 9)])
expect(mark(iddfs(town).iterations[1], ["Home", "Park", "School"]).ok)
expect((astar(town, weight=3).cost, astar(town, weight=3).optimal), (9, False))
expect(json.decode(json.encode(ucs(town)))["rounds"][0]["open"], [["Park", 2], ["School", 9]])

# A long list is shared, so this loop does not copy it each time.
wide = bfs(random_maze(61, 61, seed=1))
expect([wide.rounds[i].state for i in range(len(wide.taken))], wide.taken)
expect(wide.rounds[700].closed, wide.taken[:701])

print("all behaviour holds")

# In a bidirectional search, a hand trace may settle ties its own way: within a level, or between the sides by cost.
diamond = graph({"S": ["A", "B"], "A": ["C"], "B": ["D"], "C": ["E"], "D": ["E"], "E": ["G"]}, start="S", goal="G")
expect(bidirectional(diamond).taken, ["S", "G", "A", "B", "E"])
expect(mark(bidirectional(diamond), ["S", "G", "B", "A", "E"]).ok)
expect(mark(bidirectional(diamond), ["G", "S", "A", "B", "E"]).round, 1)
expect(mark(bidirectional(diamond, by="cost"), ["G", "S", "E", "B", "A"]).ok)

# A state writes a fraction as any other value does.
expect(str(route([0.00001])), str(route(bfs(graph([(0.00001, 2)], start=0.00001, goal=0.00001)))))
