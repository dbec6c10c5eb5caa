import pytest
from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled.actions import (
    Claim,
    Decline,
    Enroll,
    EnterAnomaly,
    GoHome,
    GoOut,
    Harvest,
    Jump,
    Launch,
    Manoeuvre,
    Move,
    Repair,
    Scan,
    Store,
    Transfer,
)
from operations.coiled.harvest import attempt
from operations.coiled.pack import built_in
from operations.coiled.state import QueryKind
from operations.coiled.wording import tell
from operations.core.dice import Die
from operations.core.rules import Refusal
from tests.operations.coiled.voyages import (
    EEB,
    HARVESTER,
    VESSEL,
    adjusted,
    arrived,
    enrolled,
    happened,
    jump_dice,
    new,
    play,
)

OUT, BACK = Move(Manoeuvre.STEP, 6), Move(Manoeuvre.STEP, 5)
BOOSTED = Harvest(boost=True)
WIN, LOSE = (30, 6, 7), (30, 6, 6)  # 43 and 42 on d00, d12, d20


def refused(record, action):
    before = record.state
    with pytest.raises(Refusal) as refusal:
        record.act(action)
    assert record.state is before
    return refusal.value.fault.rule


def gauges(state):
    return state.drive, state.coils


def at_eeb(record=None, scan=EEB):
    record = arrived(record, eebs=((2, 5), (1, 9), (1, 9), (1, 9)))
    play(record, Scan(1), scan)
    return record


def test_the_worked_voyage():
    record = new()
    assert gauges(play(record, Launch(), (1, 1, 1, 1, 90, 7, 3))) == (90, 0)

    state = play(record, Enroll("Ada"), (2, 2, 2, 2, 60, 4, 2))
    assert (*gauges(state), state.crew[0].stability) == (90, 60, 5)

    faces = (2, 1, 6, 5, 4, 8, 7, 80, 11, 16)
    orbits = (6, 2, 5, 8, 8, 2, 9, 9, 9, 9)
    state = play(record, Jump(), faces, orbits, (1, 1))
    assert happened(record, ev.Befell)[0].number == 1  # the orchids
    assert (*gauges(state), state.orbit, state.system.stability) == (10, 60, 7, 2)
    assert [(eeb.face, eeb.orbit) for eeb in state.eebs] == [(3, 5), (2, 8), (1, 8)]

    state = play(record, Move(Manoeuvre.STEP, 8))
    assert (*gauges(state), state.orbit) == (0, 60, 8)

    state = play(record, Scan(3), (3, 3, 3, 3, 60, 5, 12))
    assert (*gauges(state), state.eebs[1].energy) == (0, 60, 120)

    state = play(record, Harvest(3, (Die.D8,), boost=True), (7, 50, 6, 2), Store())
    assert gauges(state) == (0, 130)
    assert [(e.total, e.won, e.energy) for e in happened(record, ev.Harvested)] == [(65, True, 70)]

    assert gauges(play(record, Transfer("full"))) == (100, 30)

    state = play(record, Move(Manoeuvre.DRIFT, 9))
    assert (*gauges(state), state.orbit, state.crew[0].stability) == (100, 30, 9, 4)

    state = play(record, Move(Manoeuvre.SKIP, 5))
    assert (*gauges(state), state.orbit) == (100, 30, 5)
    assert (state.vessel.stability, state.agenda) == (7, ())


@pytest.mark.parametrize(("d12", "d20", "stability"), [(12, 9, 12), (4, 13, 2), (7, 5, 9)])
def test_a_harvesters_stability(d12, d20, stability):
    assert enrolled(harvester=(1, 1, 1, 1, 10, d12, d20)).state.crew[0].stability == stability


def test_one_enrollment_in_sixty_is_fatal_and_keeps_its_energy():
    states = [
        enrolled(harvester=(1, 1, 1, 1, 40, d12, d20)).state
        for d12 in Die.D12.faces
        for d20 in Die.D20.faces
    ]
    fatal = [state for state in states if state.ask is QueryKind.NAME]
    assert len(fatal) * 60 == len(states)
    assert {state.coils for state in fatal} == {40 + 20}


def test_a_jump_needs_ten_and_works_whatever_it_costs():
    assert refused(adjusted(arrived(), drive=0), Jump()) == "jump"
    state = arrived(adjusted(enrolled(), drive=10), cost=100).state
    assert (state.drive, state.jumps) == (0, 1)


def test_a_star_cannot_raise_an_eeb_above_six():
    state = arrived(star=7, eebs=((1, 1), (4, 1), (5, 1), (6, 1))).state
    assert [eeb.face for eeb in state.eebs] == [3, 6, 6, 6]


def test_arriving_triggers_neither_cloud_nor_rogue():
    state = arrived(cloud=(4, 5), rogue=(7, 5)).state
    assert (state.agenda, state.system.rogue_met) == ((), False)


def test_a_system_that_falls_to_its_star_takes_everything_and_has_no_anomaly():
    record = enrolled()
    state = play(record, Jump(), *jump_dice(star=16, stability=8))
    assert (state.ask, state.vessel, state.crew, state.coils) == (
        QueryKind.VESSEL,
        None,
        (None,),
        0,
    )
    state = play(record, Launch(), VESSEL, Enroll(), HARVESTER)
    assert (state.vessels, state.harvesters, state.systems_collapsed) == (2, 2, 1)
    assert (state.agenda, state.system, state.coils) == ((), None, 60)


def test_a_typed_anomaly_and_the_order_of_losses():
    def after(**effect):
        record = enrolled()
        return play(record, Jump(own_anomaly=True), *jump_dice(), EnterAnomaly("Bees.", **effect))

    state = after(harvester=9, vessel=9, system=9)
    assert (state.crew[0].stability, state.vessel.stability, state.system.stability) == (12, 17, 19)
    assert after(harvester=-20, vessel=-20, system=-20).coils == 0
    both = after(harvester=-20, vessel=-20)
    assert ([task.ask for task in both.agenda], both.coils) == (
        [QueryKind.VESSEL, QueryKind.NAME],
        80,
    )


def test_a_typed_anomaly_can_be_left_to_the_pack_and_has_limits():
    record = enrolled()
    play(record, Jump(own_anomaly=True), *jump_dice())
    assert refused(record, EnterAnomaly(system=100)) == "jump-anomaly"
    assert play(record, Decline(), (1, 1)).system.stability == 9


def test_an_anomaly_roll_past_the_end_of_the_table_is_made_again():
    pack = replace(built_in(), jump_anomalies=built_in().jump_anomalies[:3])
    record = enrolled(pack=pack)
    assert play(record, Jump(), *jump_dice(), (4,)).roll.dice == (Die.D4,)
    assert play(record, (3,)).agenda == ()


@pytest.mark.parametrize(
    ("console", "drive", "move", "outcome"),
    [
        ({}, 90, Move(Manoeuvre.STEP, 4), 80),
        ({}, 0, Move(Manoeuvre.STEP, 4), "step"),
        ({}, 90, Move(Manoeuvre.STEP, 3), "step"),
        ({}, 90, Move(Manoeuvre.STEP, 5), "orbits"),
        ({}, 0, Move(Manoeuvre.DRIFT, 4), 0),
        ({}, 90, Move(Manoeuvre.DRIFT, 7), "drift"),
        ({}, 90, Move(Manoeuvre.SKIP, 3), "skip"),
        ({"rocky": (5, 1)}, 0, Move(Manoeuvre.SKIP, 3), 0),
        ({"rocky": (5, 1)}, 90, Move(Manoeuvre.SKIP, 7), 90),
        ({"rocky": (5, 1)}, 90, Move(Manoeuvre.SKIP, 6), 80),
        ({"rocky": (5, 5)}, 90, Move(Manoeuvre.SKIP, 9), "skip"),
        ({"giants": (1, 5)}, 90, Move(Manoeuvre.SKIP, 1), 90),
        ({"giants": (1, 5)}, 90, Move(Manoeuvre.SKIP, 3), 80),
        ({"giants": (1, 5)}, 0, Move(Manoeuvre.SKIP, 3), "skip"),
        ({"giants": (1, 5), "rocky": (5, 1)}, 90, Move(Manoeuvre.SKIP, 3), 90),
        ({"giants": (1, 3), "orbit": 3}, 90, Move(Manoeuvre.SKIP, -1), "orbits"),
        ({"rogue": (5, 5)}, 90, Move(Manoeuvre.SKIP, 3), 90),
        ({"rogue": (6, 5)}, 90, Move(Manoeuvre.SKIP, 1), 90),
        ({"rogue": (4, 5)}, 90, Move(Manoeuvre.SKIP, 3), "skip"),
        ({}, 90, Move(Manoeuvre.HOP, 3), "hop"),
        ({}, 0, Move(Manoeuvre.HOP, 10), "hop"),
    ],
)
def test_moves(console, drive, move, outcome):
    record = adjusted(arrived(**console), drive=drive)
    if isinstance(outcome, str):
        assert refused(record, move) == outcome
    else:
        state = play(record, move)
        assert (state.orbit, state.drive) == (move.to, outcome)


def test_a_hop_always_arrives_and_has_its_anomaly_before_the_cloud():
    record = adjusted(arrived(cloud=(2, 10)), drive=10)
    state = play(record, Move(Manoeuvre.HOP, 10), (70,))
    assert (state.orbit, state.drive, state.vessel.stability) == (10, 0, 8)
    state = play(record, (1, 1))
    assert (state.system.stability, state.vessel.stability) == (9, 7)


@pytest.mark.parametrize(
    ("cloud", "roll", "drive", "coils", "vessel"),
    [
        (1, (), 70, 60, 8),
        (2, (), 80, 60, 7),
        (3, (BOOSTED, (10, 12, 20)), 80, 60, 6),
        (3, (Harvest(0, (Die.D8, Die.D10)), (8, 10, 12, 20)), 100, 60, 8),
        (3, (BOOSTED, WIN), 80, 60, 8),
        (4, (BOOSTED, WIN), 80, 60 + 50 - 30, 8),
        (4, (BOOSTED, LOSE), 80, 60, 5),
    ],
)
def test_clouds(cloud, roll, drive, coils, vessel):
    state = play(arrived(cloud=(cloud, 6)), OUT, *roll)
    assert (*gauges(state), state.vessel.stability, state.agenda) == (drive, coils, vessel, ())


@pytest.mark.parametrize("rogue", [1, 2, 3, 4, 5, 8])
def test_the_cloud_comes_first_and_on_every_entry_but_a_rogue_only_once(rogue):
    record = arrived(cloud=(2, 6), rogue=(rogue, 6))
    assert play(record, OUT, BACK, OUT).vessel.stability == 6
    met = happened(record, ev.MetCloud | ev.MetRogue)
    assert [*map(type, met)] == [ev.MetCloud, ev.MetRogue, ev.MetCloud]


@pytest.mark.parametrize(("orbit", "key"), [(5, "inner_text"), (6, "text")])
def test_the_comet_blazes_near_the_star(orbit, key):
    record = arrived(orbit=orbit - 1, rogue=(3, orbit))
    play(record, Move(Manoeuvre.STEP, orbit))
    assert getattr(record.state.rogue, key) in tell(*happened(record, ev.MetRogue), record.state)


def test_a_rogue_star_applies_once_and_can_kill():
    record = arrived(rogue=(6, 6), eebs=((2, 1), (5, 1), (3, 1), (4, 1)))
    state = play(record, OUT, (16,), BACK, OUT)
    assert (state.system.stability, [eeb.face for eeb in state.eebs]) == (2, [2, 1])
    assert play(arrived(rogue=(6, 6), stability=8), OUT, (16,)).systems_collapsed == 1


def test_the_monolith_offers_a_free_jump_on_each_entry():
    record = adjusted(arrived(rogue=(7, 6)), drive=30)
    assert play(record, OUT, Decline(), BACK, OUT).drive == 0
    assert play(record, Jump(), *jump_dice(), (1, 1)).jumps == 2
    record = arrived(rogue=(7, 6))
    assert play(record, OUT, Jump(), *jump_dice(cost=50)).drive == 80


@pytest.mark.parametrize(("limited", "drive", "face"), [(True, 100, 6), (False, 190, 8)])
def test_a_voyage_may_lift_the_limits_on_the_drive_and_the_eebs(limited, drive, face):
    record = enrolled(limit_drive=limited, limit_eebs=limited)
    arrived(record, eebs=((6, 9),) * 4, star=7)
    state = play(adjusted(record, coils=100), Transfer("full"))
    assert (state.drive, state.eebs[0].face) == (drive, face)


def test_transfers():
    record = adjusted(arrived(), drive=40, coils=130)
    assert gauges(play(record, Transfer("partial"))) == (70, 100)
    assert refused(record, Transfer("partial")) == "transfer"
    assert gauges(play(record, Transfer("full"))) == (100, 0)
    assert happened(record, ev.Transferred)[-1].lost == 70
    assert refused(record, Transfer("full")) == "transfer"


def test_nothing_else_happens_while_a_question_is_open():
    record = arrived(cloud=(3, 6))
    play(record, OUT)
    for action in (Transfer("partial"), Jump(), BACK, Harvest(1), Store()):
        assert refused(record, action) == "pending"


def test_an_eeb_is_scanned_once_from_its_orbit_and_then_harvested_once():
    record = arrived(eebs=((2, 5), (1, 9), (1, 9), (1, 9)))
    assert refused(record, Harvest(1)) == "harvest"
    assert refused(record, Scan(2)) == refused(record, Scan(7)) == "scan"
    play(record, Scan(1), EEB)
    assert refused(record, Scan(1)) == "scan"
    state = play(record, Harvest(1, boost=True), LOSE)
    assert (state.coils, state.vessel.stability, state.agenda) == (60, 8, ())
    assert refused(record, Harvest(1)) == "harvest"


def test_the_harvesters_matches_are_added_and_no_die_comes_twice():
    record = at_eeb(scan=(2, 1, 2, 1, 60, 5, 6))  # the vessel's d6 and d10, the Harvester's others
    assert refused(record, Harvest(1, (Die.D4,))) == "earned-dice"
    assert refused(record, Harvest(1, (Die.D6, Die.D6))) == "earned-dice"
    assert refused(record, Harvest(1, (Die.D20,))) == "earned-dice"
    dice = play(record, Harvest(1, (Die.D10,))).roll.dice
    assert dice == (Die.D4, Die.D8, Die.D10, Die.D12, Die.D20)


def test_a_yield_is_never_negative_and_the_coils_never_overfill():
    record = at_eeb(scan=(3, 3, 3, 3, 10, 5, 6))
    assert play(record, Harvest(1, boost=True), (100, 1, 1), Store()).coils == 60
    record = adjusted(at_eeb(), coils=2390)
    assert play(record, Harvest(1, boost=True), WIN, Store()).coils == 2400


def test_a_repair_takes_the_whole_yield():
    state = play(at_eeb(), Harvest(1, boost=True), WIN, Repair(), (9,))
    assert (state.coils, state.vessel.stability) == (60, 17)


def test_a_replacement_arrives_before_the_orbit_is_entered():
    record = adjusted(arrived(cloud=(4, 6)), harvester=1)
    state = play(record, Move(Manoeuvre.DRIFT, 6), Enroll("Bo"), HARVESTER)
    assert (state.crew[0].name, state.coils, state.ask) == ("Bo", 60 + 20 + 60, QueryKind.CLOUD)


@pytest.mark.parametrize(
    ("roll", "then", "name", "coils"),
    [(WIN, (), "Ada", 60), (LOSE, (Enroll("Bo"), HARVESTER), "Bo", 120)],
)
def test_escaping_a_wreck(roll, then, name, coils):
    record = adjusted(arrived(cloud=(2, 6)), vessel=1)
    assert play(record, OUT).ask is QueryKind.ESCAPE
    state = play(record, BOOSTED, roll, Launch(), (1, 1, 1, 1, 30, 4, 1), *then)
    assert (state.crew[0].name, state.coils, state.orbit, state.agenda) == (name, coils, 6, ())
    assert (state.drive, state.vessel.stability, state.vessels) == (30, 4, 2)


def test_going_home_and_out_again():
    assert refused(adjusted(arrived(), coils=2390), GoHome()) == "reward"
    record = adjusted(arrived(), coils=2400, drive=0)
    assert play(record, GoHome(), Claim(retire=False)).finished
    state = play(record, GoOut())
    assert (*gauges(state), state.crew[0].name, state.finished) == (10, 0, "Ada", False)


def test_a_retiree_rolls_and_is_replaced():
    record = adjusted(arrived(), coils=2400)
    assert play(record, GoHome(), Claim(retire=True), BOOSTED, WIN).finished
    assert [(e.trial, e.won) for e in happened(record, ev.Tried)] == [(QueryKind.RETIREMENT, True)]
    assert play(record, GoOut(), Enroll("Bo"), HARVESTER).crew[0].name == "Bo"


@pytest.mark.parametrize(("training", "drive"), [(0, 10), (30, 0)])
def test_an_empty_drive_is_raised_only_if_the_coils_cannot_fill_it(training, drive):
    record = enrolled(
        vessel=(1, 1, 1, 1, 0, 8, 9), harvester=(2, 2, 2, 2, training, 6, 5), d00_from_zero=True
    )
    assert record.state.drive == drive


def test_on_a_cracked_console_the_d20_is_the_star_and_no_planet():
    record = enrolled(cracked_console=True)
    system = arrived(record, giants=(3,), star=2).state.system
    assert ([giant.die for giant in system.giants], system.stability) == ([Die.D12], 13)


def test_a_crew_shares_training_dice_and_drift():
    record = enrolled(crew=4)
    assert record.state.coils == 240
    rollers = play(record, Jump()).roll.rollers
    assert rollers == ("Ada", *["Bo"] * 5, "Cy", "Cy", "Di", "Di")
    state = play(arrived(enrolled(crew=4)), Move(Manoeuvre.DRIFT, 4))
    assert [one.stability for one in state.crew] == [7] * 4


@pytest.mark.parametrize(
    ("votes", "seat"), [((0, 3, 0, 2), 3), ((0, 3, 0, 0), 0), ((0, 1, 2, 3), 1)]
)
def test_observations_votes_twice_and_breaks_ties(votes, seat):
    record = at_eeb(enrolled(crew=4))
    assert attempt(record.state, Harvest(1, votes=votes)).seat == seat
    state = play(record, Harvest(1, boost=True, votes=votes), WIN)
    assert [one.harvests for one in state.crew] == [int(each == seat) for each in range(4)]


@pytest.mark.parametrize("votes", [(), (0,), (0, 2), (0, -1)])
def test_everyone_votes_for_someone(votes):
    assert refused(at_eeb(enrolled(crew=2)), Harvest(1, votes=votes)) == "vote"


def test_each_of_a_crew_escapes_alone_and_a_replacement_inherits_the_roles():
    record = adjusted(arrived(enrolled(crew=2), cloud=(2, 6)), vessel=1)
    play(record, OUT, BOOSTED, LOSE, BOOSTED, WIN, Launch(), VESSEL, Enroll("Cy"), HARVESTER)
    assert [one.name for one in record.state.crew] == ["Cy", "Bo"]
    assert play(record, Jump()).roll.rollers[0] == "Cy"
