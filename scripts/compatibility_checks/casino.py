"""Cases of the casino game, most of them about a match that stops between a seal and its throw."""

import json

from .builds import Build
from .program import Event, Program, expect
from .world import World

NEW_TABLE = ("--game=casino", "--rolls=3")
# Without a rule flag, `join` takes a held or free seat and opens no table.
ANY_TABLE = "--game=casino"
# Neither is what --auto bets, so a throw shows them only if they were kept.
BETS = [{"pass": 7, "place-6": 12, "hard-8": 2}, {"dont-pass": 10, "field": 5}]


def bet(player: Program) -> int:
    seat: int = player.wait_for("prompt")["seat"]
    player.send(f"bets {json.dumps(BETS[seat])}")
    return seat


def stop_at_the_seal(first: Program, second: Program) -> list[Event]:
    """Kills both players once `sealed` is recorded, and returns the record up to there.

    The first is frozen before the second seals, so the dice cannot be thrown. Killing it would not
    do, since a server forgets the seal of a player who has gone. That leaves a folder in each
    state: one player has only sent a seal, and the other has seen `sealed` too.
    """
    awaited: list[str | None] = ["seal", "seal"]
    awaited[bet(first)] = None
    first.wait_for("presence", lambda now: [seat["awaited"] for seat in now["seats"]] == awaited)
    first.freeze()
    bet(second)
    second.wait_for("sealed")
    for player in (first, second):
        player.kill()
    return second.record()


def expect_the_bets(record: list[Event]) -> None:
    thrown = [event["bets"] for event in record if event["event"] == "thrown"]
    expect("the bets of the first throw", thrown[:1], [BETS])


def serves_casino_to_both(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    for opener, joiner in ((one, other), (other, one)):
        ana = world.join(opener, "Ana", server, *NEW_TABLE, "--auto")
        table = ana.wait_for("seated")
        watcher = world.start(joiner, "craps", "Cy", "watch", table["invite"])
        watcher.wait_for("watching")
        record = world.conclude(ana, world.join(joiner, "Bo", table, "--auto"), [], server)
        expect("the game", record[0]["rules"].get("game"), "casino")
        watcher.wait_for("match_ended")
        expect("the watcher's record", watcher.record(), record)


def hosts_casino_for_the_other(world: World, one: Build, other: Build) -> None:
    ana, host = world.host(one, *NEW_TABLE, "--auto")
    record = world.conclude(ana, world.join(other, "Bo", host, "--auto"), [])
    expect("the game", record[0]["rules"].get("game"), "casino")


def resume(world: World, servers: tuple[Build, Build], clients: tuple[Build, Build]) -> None:
    """Each pair has the build that runs up to the seal, and the one that takes over."""
    process, server = world.server(servers[0])
    ana = world.join(clients[0], "Ana", server, *NEW_TABLE)
    before = stop_at_the_seal(ana, world.join(clients[0], "Bo", ana.wait_for("seated"), ANY_TABLE))
    process.kill()
    world.server(servers[1], server["address"])
    ana, bo = (world.join(clients[1], user, server, "--auto") for user in ("Ana", "Bo"))
    expect_the_bets(world.conclude(ana, bo, before, server))


def resumes_sealed_bets_for_the_other(world: World, one: Build, other: Build) -> None:
    resume(world, servers=(one, one), clients=(other, other))


def leaves_sealed_bets_in_a_store(world: World, one: Build, other: Build) -> None:
    resume(world, servers=(one, other), clients=(one, one))


def leaves_sealed_bets_in_seats(world: World, one: Build, other: Build) -> None:
    resume(world, servers=(one, one), clients=(one, other))


def leaves_sealed_bets_in_a_store_and_seats(world: World, one: Build, other: Build) -> None:
    resume(world, servers=(one, other), clients=(one, other))


def leaves_sealed_bets_in_a_host_folder(world: World, one: Build, other: Build) -> None:
    ana, host = world.host(one, *NEW_TABLE)
    # The guest is the one to freeze, since the host must go on serving.
    before = stop_at_the_seal(world.join(one, "Bo", host, ANY_TABLE), ana)
    ana, _ = world.host(other, *NEW_TABLE, "--auto", address=host["address"])
    expect_the_bets(world.conclude(ana, world.join(one, "Bo", host, "--auto"), before))
