# Russell and Norvig's map of Romania. The coordinates are those of aima-python.
ROADS = [("Arad","Zerind",75),("Arad","Sibiu",140),("Arad","Timisoara",118),("Zerind","Oradea",71),("Oradea","Sibiu",151),
("Timisoara","Lugoj",111),("Lugoj","Mehadia",70),("Mehadia","Drobeta",75),("Drobeta","Craiova",120),("Craiova","Rimnicu Vilcea",146),
("Craiova","Pitesti",138),("Sibiu","Fagaras",99),("Sibiu","Rimnicu Vilcea",80),("Rimnicu Vilcea","Pitesti",97),("Fagaras","Bucharest",211),
("Pitesti","Bucharest",101),("Bucharest","Giurgiu",90),("Bucharest","Urziceni",85),("Urziceni","Hirsova",98),("Hirsova","Eforie",86),
("Urziceni","Vaslui",142),("Vaslui","Iasi",92),("Iasi","Neamt",87)]
SLD = {"Arad":366,"Bucharest":0,"Craiova":160,"Drobeta":242,"Eforie":161,"Fagaras":176,"Giurgiu":77,"Hirsova":151,"Iasi":226,"Lugoj":244,"Mehadia":241,"Neamt":234,"Oradea":380,"Pitesti":100,"Rimnicu Vilcea":193,"Sibiu":253,"Timisoara":329,"Urziceni":80,"Vaslui":199,"Zerind":374}
XY = dict(Arad=(91, 492), Bucharest=(400, 327), Craiova=(253, 288), Drobeta=(165, 299), Eforie=(562, 293), Fagaras=(305, 449), Giurgiu=(375, 270), Hirsova=(534, 350), Iasi=(473, 506), Lugoj=(165, 379), Mehadia=(168, 339), Neamt=(406, 537), Oradea=(131, 571), Pitesti=(320, 368), Sibiu=(207, 457), Timisoara=(94, 410), Urziceni=(456, 350), Vaslui=(509, 444), Zerind=(108, 531))
XY["Rimnicu Vilcea"] = (233, 410)
romania = graph(ROADS, directed=False, start="Arad", goal="Bucharest", h=SLD, at={k: (v[0], -v[1]) for k, v in XY.items()})
auto = graph(ROADS, directed=False, start="Arad", goal="Bucharest", h=SLD)
