from arena import run

run(lambda view: view["legal"][0])
