//! What players say at a real table.

use super::Table;

/// The point is 6, with 10 on pass and 20 odds, and the 8 has just won.
fn table() -> Table {
    Table::on_six().after("odds 20, place 6 8 12, hard 8 2, field 5").rolls("5 3").after("hard 8 2")
}

#[test]
fn these_are_made() {
    for (line, changes) in [
        ("a dollar yo", "eleven=1"),
        ("nickel yo", "eleven=5"),
        ("five dollar yo", "eleven=5"),
        ("yo eleven for a buck", "eleven=1"),
        ("a quarter on the field", "field=25"),
        ("two nickels in the field", "field=10"),
        ("a dime on the nine", "place-9=10"),
        ("twenty-five on the ten", "place-10=25"),
        ("place the five for ten dollars", "place-5=10"),
        ("place the 5 and 9 for $10 each", "place-5=10 place-9=10"),
        ("give me a $30 six and eight", "place-6=30 place-8=30"),
        ("6/8 for 18", "place-6=18 place-8=18"),
        ("$10 come", "come=10"),
        ("ten dollars don't come", "dont-come=10"),
        ("press my six", "place-6=24"),
        ("press the six and eight", "place-6=24 place-8=24"),
        ("press it up", "place-8=24"),
        ("press the eight one unit", "place-8=18"),
        ("press my 6 to 30", "place-6=30"),
        ("press the 6 by 6", "place-6=18"),
        ("press the hard eight", "hard-8=4"),
        ("same bet", "field=5"),
        ("down on the eight", "place-8=0"),
        ("take down my six", "place-6=0"),
        ("take my odds down", "pass-odds=0"),
        ("take it down", "place-8=0"),
        ("take me down", "place-6=0 place-8=0 hard-8=0 pass-odds=0"),
        ("turn my bets off", "place-6=0 place-8=0 hard-8=0"),
        ("hardways off", "hard-8=0"),
        ("full odds", "pass-odds=50"),
        ("triple odds", "pass-odds=30"),
        ("take $40 odds", "pass-odds=40"),
        ("twenty-two inside", "place-5=5 place-6=6 place-8=6 place-9=5"),
        ("$52 across", "place-4=10 place-5=10 place-9=10 place-10=10"),
        ("hard six for a nickel", "hard-6=5"),
        ("4 and 10 hardways $1 each", "hard-4=1 hard-10=1"),
        ("a dollar each on all the hardways", "hard-4=1 hard-6=1 hard-8=1 hard-10=1"),
        ("nickel horn high twelve", "two=1 three=1 eleven=1 twelve=2"),
        ("$5 horn high ace-deuce", "two=1 three=2 eleven=1 twelve=1"),
        ("five dollar whirl", "two=1 three=1 eleven=1 twelve=1 any-seven=1"),
        ("two dollar C and E", "any-craps=1 eleven=1"),
        ("$2 hi-lo", "two=1 twelve=1"),
        ("hi-lo-yo for 3", "two=1 eleven=1 twelve=1"),
        ("$3 three-way craps", "two=1 three=1 twelve=1"),
        ("dollar craps check", "any-craps=1"),
        ("a buck on snake eyes", "two=1"),
        ("aces and midnight a dollar each", "two=1 twelve=1"),
        ("nickel big red", "any-seven=5"),
    ] {
        table().makes(&[line], changes);
    }
}

#[test]
fn these_are_refused_by_name() {
    for (line, name) in [
        ("repeater six", "repeater bets"),
        ("two-way yo", "two-way bets"),
        ("hard eight two ways", "two-way bets"),
        ("a dollar yo for the boys", "tips"),
        ("buy 4 20", "buy bets"),
        ("buy the ten for a quarter", "buy bets"),
        ("lay the 4 for 40", "lay bets"),
        ("$41 no ten", "lay bets"),
        ("big 6", "big 6"),
        ("nickel on the big eight", "big 8"),
        ("put", "put bets"),
        ("hop the sevens for $3", "hop bets"),
        ("five-four hopping for 1", "hop bets"),
        ("$5 fire bet", "fire bets; one with --bets all has them"),
        ("all tall small 1", "all, tall or small"),
        ("buffalo yo", "buffalo"),
        ("iron cross", "iron cross"),
        ("parlay it", "parlay"),
        ("power press the six", "power press"),
        ("my odds are working", "work on a come-out"),
    ] {
        table().refuses(line, name);
    }
}
