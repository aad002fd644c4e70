"""A released client at a server that holds a tournament."""

from .builds import Build
from .casino import bet, expect_the_bets
from .lobby import people, who
from .program import expect
from .world import World


def holds_a_tournament_beside_the_released(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    cy = world.enter(released, "Cy", server)
    ana, bo = world.enter(new, "Ana", server), world.enter(new, "Bo", server)
    # The pause keeps the final from starting.
    ana.send("tournament new Friday --rounds 1 --pause 600 --clock 600")
    tournament = ana.wait_for("tournament")["tournament"]
    for player in (ana, bo):
        player.send(f"tournament enter {tournament}")
        player.wait_for("tournament", lambda event: bool(event["rows"]))
    ana.send("tournament start")
    table = ana.wait_for("seated")["table"]

    watch = ("watch", server["invite"], table, "--name", "Di")
    watcher = world.start(released, "craps", "Di", *watch)
    watcher.wait_for("watching")
    for player in (ana, bo):
        bet(player)
    bo.wait_for("thrown")
    bo.send("quit")
    ana.wait_for("match_ended")
    watcher.finish()
    expect("the watcher's record", watcher.record(), ana.record())
    expect_the_bets(watcher.record())

    ana.wait_for("lobby")
    ana.send("say good game")
    expect("the chat", cy.wait_for("chat")["text"], "good game")
    expect("Cy in the lobby", ("Cy", False, "idle") in people(who(cy)), True)
    troubles = [event for event in cy.events if event["event"] in ("error", "notice")]
    expect("what troubled Cy", troubles, [])
