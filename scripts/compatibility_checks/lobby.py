"""Cases of the lobby, claimed names and standings."""

from .builds import Build
from .casino import bet, expect_the_bets
from .program import Event, Program, expect
from .world import World


def people(lobby: Event) -> list[tuple[str, bool, str]]:
    return sorted((each["name"], each["claimed"], each["doing"]) for each in lobby["people"])


def who(person: Program) -> Event:
    person.send("who")
    return person.wait_for("lobby")


def claim(world: World, build: Build, user: str, server: Event, *args: str) -> Program:
    """Asks for the name Ana, from the data folder of `user`."""
    return world.start(build, "craps", user, "claim", server["invite"], "--name", "Ana", *args)


def code_of(claiming: Program) -> str:
    code: str = claiming.wait_for("claimed")["code"]
    claiming.finish()
    return code


def expect_the_claim(world: World, build: Build, server: Event, code: str) -> None:
    """Requires that Ana's folder and her code give her name, and that nothing else does."""
    claim(world, build, f"Pest{world.started}", server).refused("name_taken")
    expect("Ana's code", code_of(claim(world, build, "Ana", server)), code)
    laptop = f"laptop{world.started}"
    code_of(claim(world, build, laptop, server, "--code", code))
    for user, name in (("Pest", "Ana 2"), ("Ana", "Ana"), (laptop, "Ana")):
        person = world.enter(build, user, server, "Ana")
        lobby = person.events[-1]
        claimed = [each["claimed"] for each in lobby["people"] if each["name"] == lobby["name"]]
        expect(f"{user}'s name and mark", (lobby["name"], claimed), (name, [name == "Ana"]))
        person.send("quit")
        person.finish()


def serves_a_lobby_to_both(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    ana, bo = world.enter(one, "Ana", server), world.enter(other, "Bo", server)
    expect("who came", ana.wait_for("came")["name"], "Bo")
    for name, speaker, hearer in (("Ana", ana, bo), ("Bo", bo, ana)):
        expect("the people", people(who(speaker)), [("Ana", False, "idle"), ("Bo", False, "idle")])
        speaker.send(f"say this is {name}")
        for person in (speaker, hearer):
            chat = person.wait_for("chat")
            expect("the chat", (chat["name"], chat["text"]), (name, f"this is {name}"))
    ana.send("quit")
    expect("who went", bo.wait_for("went")["name"], "Ana")


def challenge(world: World, server: Event, challenger: Build, challenged: Build) -> None:
    ana, bo = world.enter(challenger, "Ana", server), world.enter(challenged, "Bo", server)
    ana.wait_for("came")
    ana.send("challenge Bo --to 2")
    offer = bo.wait_for("challenged")
    expect("the offer", (offer["from"], offer["game"], offer["rules"]["to"]), ("Ana", "classic", 2))
    bo.send("decline")
    answer = ana.wait_for("notice", lambda notice: bool(notice.get("challenge")))
    expect("the answer", answer["challenge"], "declined")

    ana.send("challenge Bo --game casino --rolls 5")
    offer = bo.wait_for("challenged")
    expect("the offer", (offer["game"], offer["rules"]["rolls"]), ("casino", 5))
    bo.send("accept")
    for player in (ana, bo):
        bet(player)
    for player in (ana, bo):
        player.wait_for("thrown")
    expect("Bo's record", bo.record(), ana.record())
    expect("the rules", ana.record()[0]["rules"], offer["rules"])
    expect_the_bets(ana.record())
    playing = [("Ana", False, "playing"), ("Bo", False, "playing"), ("Cy", False, "idle")]
    expect("the people", people(who(world.enter(challenged, "Cy", server))), playing)

    ana.send("quit")
    expect("the reason for the match's end", bo.wait_for("match_ended")["reason"], "resigned")
    expect("the name back in the lobby", bo.wait_for("lobby")["name"], "Bo")


def serves_a_challenge_from_the_other(world: World, one: Build, other: Build) -> None:
    challenge(world, world.server(one)[1], other, one)


def serves_a_challenge_to_the_other(world: World, one: Build, other: Build) -> None:
    challenge(world, world.server(one)[1], one, other)


def serves_a_claim(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    expect_the_claim(world, other, server, code_of(claim(world, other, "Ana", server)))


def serves_a_claim_made_while_in_the_lobby(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    bo, ana = world.enter(one, "Bo", server), world.enter(other, "Ana", server)
    code = code_of(claim(world, other, "Ana", server))
    ana.wait_for("notice", lambda notice: "claimed" in notice["message"])
    expect("the name on the first connection", who(ana)["name"], "Ana 2")
    ana.send("say still here")
    chat = bo.wait_for("chat")
    expect("the chat", (chat["name"], chat["text"]), ("Ana 2", "still here"))
    expect("the people", people(who(bo)), [("Ana 2", False, "idle"), ("Bo", False, "idle")])
    ana.send("quit")
    ana.finish()
    bo.wait_for("went", lambda went: went["name"] == "Ana 2")
    expect_the_claim(world, other, server, code)


def play_a_season(world: World, build: Build, server: Event) -> str:
    """Ana claims her name, beats Bo at both games, and loses to Cy. Returns her code."""
    code = code_of(claim(world, build, "Ana", server))
    for winner, loser, game in (
        ("Ana", "Bo", "classic"),
        ("Ana", "Bo", "casino"),
        ("Cy", "Ana", "casino"),
    ):
        stays = world.join(build, winner, server, f"--game={game}", "--new")
        resigns = world.join(build, loser, stays.wait_for("seated"), f"--game={game}")
        resigns.wait_for("match_started")
        resigns.send("quit")
        for player in (resigns, stays):
            player.finish()
    return code


def expect_the_standings(world: World, build: Build, server: Event) -> None:
    won, lost = "won", "lost"
    tables: dict[str, list[tuple[str, list[str]]]] = {
        "": [("Ana", [won, won, lost]), ("Cy", [won]), ("Bo", [lost, lost])],
        "--game=classic": [("Ana", [won]), ("Bo", [lost])],
        "--game=casino --since=1d": [("Cy", [won]), ("Ana", [won, lost]), ("Bo", [lost])],
        "--player=Ana --versus=Cy": [("Ana", [lost])],
    }
    fields = ("name", "claimed", "won", "lost", "drawn", "form")
    for flags, table in tables.items():
        asking = world.start(
            build, "craps", "reader", "standings", server["invite"], *flags.split()
        )
        expect(
            f"the {build.name} build's standings {flags}",
            [tuple(row[field] for field in fields) for row in asking.finish()],
            [
                (name, name == "Ana", form.count(won), form.count(lost), 0, form)
                for name, form in table
            ],
        )


def serves_standings(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    play_a_season(world, other, server)
    expect_the_standings(world, other, server)


def leaves_claims_standings_and_history(world: World, one: Build, other: Build) -> None:
    process, server = world.server(one)
    code = play_a_season(world, one, server)

    def history(build: Build) -> list[list[Event]]:
        sources: list[list[str]] = [[], ["--server", server["invite"]]]
        return [world.start(build, "craps", "Ana", "matches", *each).finish() for each in sources]

    before = history(one)
    process.kill()
    world.server(other, server["address"])
    for build in (one, other):
        expect_the_standings(world, build, server)
        expect_the_claim(world, build, server, code)
    for old, new in zip(before, history(other), strict=True):
        # A later release may add fields.
        kept = [{field: row[field] for field in was} for was, row in zip(old, new, strict=True)]
        expect("Ana's three matches", (len(kept), kept), (3, old))
