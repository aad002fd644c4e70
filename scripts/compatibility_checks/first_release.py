"""Cases for release 0.1.0, which has no casino game, no lobby and no claimed names."""

from .builds import Build
from .program import Program, require
from .world import World, played_out

LOBBY_PEOPLE = 8


def keeps_casino_from_the_released(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    invite, too_old = server["invite"], "needs a newer craps"

    def run(build: Build, *args: str) -> Program:
        return world.start(build, "craps", f"user{world.started}", *args)

    cy = world.join(new, "Cy", server, "--game=casino")
    seated = cy.wait_for("seated")
    _, host = world.host(new, "--game=casino", user="Eve")
    for table in (seated, host):
        run(released, "join", table["invite"], "--auto").refused(too_old)
    ana, bo = (world.join(released, user, server, "--auto") for user in ("Ana", "Bo"))
    world.conclude(ana, bo, [], server)

    world.join(new, "Di", server, "--game=casino")
    match = cy.wait_for("match_started")["match"]
    run(released, "watch", seated["invite"]).refused(too_old)
    run(released, "verify", match, "--server", invite).refused(too_old)
    for command in (["tables", invite], ["matches", "--server", invite]):
        for build in (new, released):
            rows = run(build, *command).finish()
            listed = any("Cy" in row["players"] for row in rows)
            require(listed == (build == new), f"the {build.name} build lists {rows}")


def serves_the_released_on_a_busy_night(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    invite = server["invite"]

    def enter(user: str) -> Program:
        person = world.enter(new, user, server)
        person.send("say good evening")
        return person

    def admin(*args: str) -> None:
        world.start(new, "craps-server", "house", "admin", *args).finish()

    world.start(new, "craps", "owner", "claim", invite, "--name", "Ana").finish()
    enter("Pest")
    admin("ban", "Pest")
    world.join(released, "Pest", server, "--auto").refused("banned")
    crowd = [enter(f"Guest{number}") for number in range(LOBBY_PEOPLE)]
    crowd[0].send("challenge Guest1 --game casino")
    crowd[1].wait_for("challenged")
    crowd[1].send("accept")
    crowd[1].wait_for("match_started")

    ana = world.join(released, "Ana", server, "--auto")
    seated = ana.wait_for("seated")
    require(seated["name"] == "Ana 2", f"a claimed name was given out: {seated}")
    require("claimed" in ana.wait_for("chat")["text"], "no reason came with the numbered name")
    world.start(new, "craps", "Cy", "watch", seated["invite"]).wait_for("presence")
    admin("say", "last round")
    require("last round" in ana.wait_for("chat")["text"], "the host was not heard")
    rows = world.start(released, "craps", "reader", "tables", invite).finish()
    require([row["players"] for row in rows] == [["Ana 2"]], f"the tables are {rows}")

    bo = world.join(released, "Bo", server, "--auto")
    for person in crowd[2:]:
        person.send("say good luck")
        person.send("quit")
    enter("Latecomer")
    world.conclude(ana, bo, [], server)
    rows = world.start(released, "craps", "reader", "matches", "--server", invite).finish()
    require([row["players"] for row in rows] == [["Ana 2", "Bo"]], f"the matches are {rows}")


def has_no_casino(world: World, released: Build, new: Build) -> None:
    _, server = world.server(released)
    _, host = world.host(released)
    for listening, args in ((server, []), (server, ["--rolls=5"]), (host, [])):
        world.join(new, "Bo", listening, "--game=casino", *args).refused("needs a newer server")
    ana, bo = (world.join(new, user, server, "--game=classic", "--auto") for user in ("Cy", "Bo"))
    played_out(ana, bo, [])
