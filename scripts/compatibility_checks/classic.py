"""Cases of the classic game, which every release has."""

from .builds import Build
from .program import Event, Program, require
from .world import World


def interrupt(ana: Program, bo: Program, *others: Program) -> list[Event]:
    """Plays to the first roll, kills everyone, and returns the record up to there."""
    opened = ana.wait_for("opened")
    seat = next(event["seat"] for event in ana.events if event["event"] == "seated")
    shooter = ana if opened["first"] == seat else bo
    for answer in ("wager 7", "roll"):
        shooter.wait_for("prompt")
        shooter.send(answer)
    for player in (ana, bo):
        player.wait_for("rolled")
    for program in (ana, bo, *others):
        program.kill()
    return ana.record()


def serves_both(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    ana, bo = world.join(one, "Ana", server, "--auto"), world.join(other, "Bo", server, "--auto")
    world.conclude(ana, bo, [], server)


def hosts_the_other(world: World, one: Build, other: Build) -> None:
    ana, host = world.host(one, "--auto")
    world.conclude(ana, world.join(other, "Bo", host, "--auto"), [])


def leaves_a_store(world: World, one: Build, other: Build) -> None:
    process, server = world.server(one)
    before = interrupt(world.join(one, "Ana", server), world.join(one, "Bo", server), process)
    _, resumed = world.server(other, server["address"])
    require(resumed["invite"] == server["invite"], "the server's invite changed")
    ana, bo = world.join(one, "Ana", server, "--auto"), world.join(one, "Bo", server, "--auto")
    world.conclude(ana, bo, before, server)


def leaves_a_host_folder(world: World, one: Build, other: Build) -> None:
    ana, host = world.host(one)
    before = interrupt(ana, world.join(one, "Bo", host))
    ana, _ = world.host(other, "--auto", address=host["address"])
    world.conclude(ana, world.join(one, "Bo", host, "--auto"), before)


def leaves_seats(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    before = interrupt(world.join(one, "Ana", server), world.join(one, "Bo", server))
    ana, bo = world.join(other, "Ana", server, "--auto"), world.join(other, "Bo", server, "--auto")
    world.conclude(ana, bo, before, server)
