"""Plays each release against today's programs, and has today's open what the release stored."""

import argparse
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from compatibility_checks import (
    casino,
    classic,
    first_release,
    gateway,
    house_rules,
    lobby,
    tournament,
)
from compatibility_checks.builds import Build, compile_release, compile_today, is_in_clone
from compatibility_checks.program import Failure
from compatibility_checks.world import World

Case = Callable[[World, Build, Build], None]


@dataclass(frozen=True)
class Cases:
    """The orders are listed apart, since a release need not read all that a later one stores."""

    both_ways: list[Case]
    released_first: list[Case]
    new_first: list[Case]


CLASSIC_PLAY: list[Case] = [classic.serves_both, classic.hosts_the_other, classic.leaves_seats]
CLASSIC_STORES: list[Case] = [classic.leaves_a_store, classic.leaves_a_host_folder]
HOUSE_RULES: list[Case] = [
    house_rules.keeps_house_rules_from_the_released,
    house_rules.leaves_house_seats_that_the_released_spares,
]

RELEASES = {
    "5b377a4": Cases(
        both_ways=CLASSIC_PLAY,
        released_first=[
            *CLASSIC_STORES,
            first_release.has_no_casino,
            house_rules.has_no_house_rules,
        ],
        new_first=[
            first_release.keeps_casino_from_the_released,
            first_release.serves_the_released_on_a_busy_night,
            *HOUSE_RULES,
        ],
    ),
    "80f9fb8": Cases(
        both_ways=[
            *CLASSIC_PLAY,
            casino.serves_casino_to_both,
            casino.hosts_casino_for_the_other,
            casino.resumes_sealed_bets_for_the_other,
            lobby.serves_a_lobby_to_both,
            lobby.serves_a_challenge_from_the_other,
            lobby.serves_a_challenge_to_the_other,
            lobby.serves_a_claim,
            lobby.serves_a_claim_made_while_in_the_lobby,
            lobby.serves_standings,
        ],
        released_first=[
            *CLASSIC_STORES,
            casino.leaves_sealed_bets_in_a_store,
            casino.leaves_sealed_bets_in_seats,
            casino.leaves_sealed_bets_in_a_store_and_seats,
            casino.leaves_sealed_bets_in_a_host_folder,
            lobby.leaves_claims_standings_and_history,
            gateway.leaves_guest_folders_at_its_own_server,
            gateway.leaves_guest_folders_at_the_others_server,
            house_rules.has_no_house_rules,
            house_rules.has_no_challenge_at_house_rules,
        ],
        new_first=[
            tournament.holds_a_tournament_beside_the_released,
            *HOUSE_RULES,
            house_rules.serves_a_lobby_beside_house_rules,
        ],
    ),
}


def passes(case: Case, one: Build, other: Build, title: str) -> bool:
    try:
        with World((one, other)) as world:
            case(world, one, other)
    # Output that is not JSON, or lacks a row or a field, fails its case and not the whole run.
    except (Failure, OSError, LookupError, ValueError) as why:
        print(f"FAILED  {title}: {type(why).__name__}: {why}", flush=True)
        return False
    print(f"ok      {title}", flush=True)
    return True


def play(cases: Cases, released: Build, new: Build, only: str) -> list[bool]:
    results = []
    for listed, one, other in (
        (cases.released_first, released, new),
        (cases.new_first, new, released),
    ):
        for case in cases.both_ways + listed:
            title = f"{one.name} {case.__name__.replace('_', ' ')} (with {other.name})"
            if only in title:
                results.append(passes(case, one, other, title))
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", choices=RELEASES, help="play only this release")
    parser.add_argument("--only", default="", metavar="TEXT", help="play the cases with this text")
    parser.add_argument("--new", type=Path, metavar="DIR", help="today's programs, if built")
    parser.add_argument(
        "--released", type=Path, metavar="DIR", help="each release's programs, in DIR/COMMIT"
    )
    args = parser.parse_args()
    # An exit unwinds, and so stops the programs that are running.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    new = Build("new", (args.new or compile_today()).resolve())

    results = []
    for commit in [args.commit] if args.commit else RELEASES:
        if not (args.released or args.commit or is_in_clone(commit)):
            print(f"skipped {commit}, which is not in this clone", flush=True)
            continue
        folder = args.released / commit if args.released else compile_release(commit)
        results += play(RELEASES[commit], Build(commit, folder.resolve()), new, args.only)
    if args.only and not results:
        parser.error(f"no case has {args.only!r} in its title")
    print(f"{sum(results)} of {len(results)} cases passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
