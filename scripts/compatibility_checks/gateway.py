"""Cases of a gateway, whose guests use the real ssh client."""

import re

from .builds import Build
from .casino import ANY_TABLE, NEW_TABLE, expect_the_bets, stop_at_the_seal
from .lobby import code_of
from .program import Event, Failure, Program, expect
from .world import ANY_PORT, World, played_out

SSH_CONFIG = """\
UserKnownHostsFile "{folder}/known_hosts"
GlobalKnownHostsFile none
StrictHostKeyChecking accept-new
IdentityAgent none
IdentitiesOnly yes
LogLevel ERROR
"""


class Guest:
    """Someone who has only ssh. Once it knows a gateway's host key, it refuses any other."""

    def __init__(self, world: World, name: str, gateway: Event, *, has_key: bool) -> None:
        self.world, self.name, self.user = world, name, name
        folder = world.folder / f"ssh{world.started}-{name}"
        folder.mkdir()
        config, key = folder / "config", str(folder / "key")
        config.write_text(SSH_CONFIG.format(folder=folder.as_posix()), encoding="utf-8")
        self.host, port = gateway["address"].rsplit(":", 1)
        self.options = ["-F", str(config), "-p", port]
        if has_key:
            world.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).finish()
            self.options += ["-i", key]
        else:
            self.options += ["-o", "PubkeyAuthentication=no", "-o", "IdentityFile=none"]

    def start(self, *args: str) -> Program:
        return self.world.run("ssh", *self.options, "-l", self.user, self.host, *args, "--json")

    def take_the_code(self, visit: Program) -> None:
        """From now on, logs in as the NAME+code that `visit` was told to come back with."""
        told = visit.errors.read_text(encoding="utf-8")
        found = re.search(rf"({self.name}\+\w+)@", told)
        if not found:
            raise Failure(f"a guest with no key was shown no way back: {told}")
        self.user = found[1]


def start_gateway(world: World, build: Build, server: Event, address: str) -> tuple[Program, Event]:
    args = ["gateway", server["invite"], "--listen", address]
    gateway = world.start(build, "craps", "gateway", *args)
    return gateway, gateway.wait_for("listening")


def hand_over(world: World, old: Build, new: Build, server: Event) -> None:
    """Two guests get a claim, a past match and a seat from one gateway, and keep them at the next."""
    process, gateway = start_gateway(world, old, server, ANY_PORT)
    ana = Guest(world, "Ana", gateway, has_key=True)
    bo = Guest(world, "Bo", gateway, has_key=False)
    first_visit = bo.start("join", "--auto")
    past = played_out(first_visit, ana.start("join", "--auto"), [])
    bo.take_the_code(first_visit)
    codes = [code_of(guest.start("claim", "--name", guest.name)) for guest in (ana, bo)]
    # A guest's client runs in the gateway and cannot be frozen, so each gets an opponent who can.
    stopped = []
    for guest in (ana, bo):
        rival = world.join(old, f"{guest.name}Rival", server, *NEW_TABLE)
        table = rival.wait_for("seated")["table"]
        stopped.append(stop_at_the_seal(rival, guest.start("join", table, ANY_TABLE)))
    process.kill()

    _, restarted = start_gateway(world, new, server, gateway["address"])
    expect("the host key", restarted["fingerprint"], gateway["fingerprint"])
    for guest, code, before in zip((ana, bo), codes, stopped, strict=True):
        name = guest.name
        rival = world.join(old, f"{name}Rival", server, "--auto")
        record = played_out(guest.start("join", "--auto"), rival, before)
        expect_the_bets(record)
        expect(f"{name}'s name", guest.start("lobby").wait_for("lobby")["name"], name)
        expect(f"{name}'s code", code_of(guest.start("claim", "--name", name)), code)
        listed = [row["match"] for row in guest.start("matches").finish()]
        expect(f"{name}'s matches", listed, [record[0]["match"], past[0]["match"]])
        replayed = guest.start("replay", past[0]["match"]).finish()
        expect(f"{name}'s past match", replayed, past)
    # The key or the code opens a folder, and the name alone does not.
    for name, has_key in (("Ana", True), ("Bo", False)):
        stranger = Guest(world, name, gateway, has_key=has_key)
        expect(f"the matches of another {name}", stranger.start("matches").finish(), [])
        stranger.start("claim", "--name", name).refused("name_taken")


def leaves_guest_folders_at_its_own_server(world: World, one: Build, other: Build) -> None:
    hand_over(world, one, other, world.server(one)[1])


def leaves_guest_folders_at_the_others_server(world: World, one: Build, other: Build) -> None:
    hand_over(world, one, other, world.server(other)[1])
