"""Released programs beside tables that have house rules, which they cannot decode."""

from .builds import Build
from .casino import ANY_TABLE, NEW_TABLE, expect_the_bets, stop_at_the_seal
from .lobby import who
from .program import Event, Program, expect, require
from .world import World, played_out

HOUSE_TABLE = (*NEW_TABLE, "--bets=all", "--max=100")
TOO_OLD = "house rules, so it needs a newer craps"


def players(rows: list[Event]) -> list[list[str]]:
    return sorted(row["players"] for row in rows)


def tables(person: Program) -> list[list[str]]:
    """The players at each table that someone in the lobby is shown."""
    seen = len(person.events)
    person.send("tables")
    who(person)
    return players([event for event in person.events[seen:] if event["event"] == "table"])


def keeps_house_rules_from_the_released(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    invite = server["invite"]

    def run(build: Build, *args: str) -> Program:
        return world.start(build, "craps", f"user{world.started}", *args)

    cy = world.join(new, "Cy", server, *HOUSE_TABLE)
    seated = cy.wait_for("seated")
    _, host = world.host(new, *HOUSE_TABLE, user="Eve")
    for table in (seated, host):
        run(released, "join", table["invite"], "--auto").refused(TOO_OLD)
    ana = world.join(released, "Ana", server, "--auto")
    ana.wait_for("seated")
    world.conclude(ana, world.join(released, "Bo", server, "--auto"), [], server)

    world.join(new, "Di", seated, ANY_TABLE)
    match = cy.wait_for("match_started")["match"]
    run(released, "watch", seated["invite"]).refused(TOO_OLD)
    run(released, "verify", match, "--server", invite).refused(TOO_OLD)
    for command in (["tables", invite], ["matches", "--server", invite]):
        for build in (new, released):
            listed = players(run(build, *command).finish())
            expect(f"Cy in the {build.name} build's list", ["Cy", "Di"] in listed, build == new)
    expect("the released build's matches", listed, [["Ana", "Bo"]])


def serves_a_lobby_beside_house_rules(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    world.join(new, "Cy", server, *HOUSE_TABLE).wait_for("seated")
    old = world.enter(released, "Old", server)
    expect("the tables on entering", tables(old), [])
    di, ed = world.enter(new, "Di", server), world.enter(new, "Ed", server)
    di.send(f"challenge Old {' '.join(HOUSE_TABLE)}")
    require("newer craps than Old" in di.wait_for("error")["message"], "no reason was given")
    di.send(f"challenge Ed {' '.join(HOUSE_TABLE)}")
    ed.wait_for("challenged")
    ed.send("accept")
    ed.wait_for("match_started")

    # Cy has waited longer than Ana, but at rules that neither she nor Bo has asked for.
    ana = world.join(released, "Ana", server, ANY_TABLE, "--auto")
    ana.wait_for("seated")
    expect("the tables", tables(old), [["Ana"]])
    world.conclude(ana, world.join(new, "Bo", server, ANY_TABLE, "--auto"), [], server)
    old.send("say still here")
    old.wait_for("chat")
    unwanted = ("error", "challenged", "reconnecting")
    expect("what troubled Old", [event for event in old.events if event["event"] in unwanted], [])

    _, host = world.host(new, *HOUSE_TABLE, user="Eve")
    expect("a host's tables", tables(world.enter(released, "Flo", host)), [])


def leaves_house_seats_that_the_released_spares(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    ana = world.join(new, "Ana", server, *HOUSE_TABLE)
    before = stop_at_the_seal(ana, world.join(new, "Bo", ana.wait_for("seated"), ANY_TABLE))

    ana = world.join(released, "Ana", server, "--auto")
    ana.wait_for("seated")
    classic = played_out(ana, world.join(released, "Bo", server, "--auto"), [])
    rows = world.start(released, "craps", "Ana", "matches").finish()
    expect("Ana's matches", [row["match"] for row in rows if "match" in row], [classic[0]["match"]])
    world.start(released, "craps", "Ana", "stats").finish()

    ana, bo = (world.join(new, user, server, "--auto") for user in ("Ana", "Bo"))
    expect_the_bets(played_out(ana, bo, before))


def has_no_house_rules(world: World, released: Build, new: Build) -> None:
    _, server = world.server(released)
    world.join(new, "Bo", server, *HOUSE_TABLE).refused("house rules needs a newer server")


def has_no_challenge_at_house_rules(world: World, released: Build, new: Build) -> None:
    _, server = world.server(released)
    world.enter(released, "Bo", server)
    ana = world.enter(new, "Ana", server)
    ana.send(f"challenge Bo {' '.join(HOUSE_TABLE)}")
    require("needs a newer server" in ana.wait_for("error")["message"], "no reason was given")
    expect("the name in the lobby afterwards", who(ana)["name"], "Ana")
