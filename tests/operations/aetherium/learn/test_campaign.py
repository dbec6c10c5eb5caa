import tomllib
from random import Random

import pytest
from msgspec.structs import replace

import resources
from geometry.squares import Square
from operations.aetherium.computer.match import play_on
from operations.aetherium.learn.campaign import Campaign, Sortie, built_in_campaign
from operations.aetherium.model.goals import Moment, Then, What
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.state import Play, Status
from operations.core.rules import Mark
from operations.storage import saves
from operations.storage.files import FileError
from operations.storage.typed import convert, plain
from tests.tools import mission_wins
from tests.tools.missions import played, recruits_for

SORTIES = built_in_campaign().sorties
PACK_TEXT = (resources.FOLDER / "packs" / "aetherium.toml").read_text(encoding="utf-8")
OWN = """
[[missions]]
operation = "escort"
briefing = "Walk the Bastion home."

[[missions]]
operation = "Critical Node"
opponent = "Hard"
brings = 1
recruits = [{ faction = "ikaru", program = "zero" }]
"""


def test_twelve_house_missions_use_every_faction_and_every_goal_that_the_referee_judges():
    operations = [each.operation for each in SORTIES]
    assert [(op.mark, len(op.optional_goals)) for op in operations] == [(Mark.HOUSE, 2)] * 12
    for player in (1, 2):
        factions = {each.faction for op in operations for each in op.given(player)}
        assert factions == {faction.id for faction in built_in().factions}
    verbs = {feat.what for op in operations for goal in op.goals for feat in goal.feats}
    assert verbs == set(What) - {What.BY_HAND}
    goals = [goal for op in operations for goal in op.goals]
    assert ({g.when for g in goals}, {g.then for g in goals}) == (set(Moment), set(Then))


@pytest.mark.parametrize("sortie", SORTIES, ids=lambda each: each.operation.id)
def test_each_optional_goal_is_met_in_one_stored_win_and_missed_in_another(sortie):
    """After a change to a mission or a card, `tests.tools.mission_wins` finds new ones."""
    stars = [mission_wins.replayed(sortie, win) for win in mission_wins.stored(sortie)]
    shown = {fact for each in stars for fact in mission_wins.shown_by(sortie, each)}
    assert shown == mission_wins.to_show(sortie)


def test_the_long_nights_attackers_storm_a_vault_that_is_left_empty():
    outcome = played(SORTIES[5], "passes", 0).state.outcome
    assert (outcome.winner, outcome.reason) in [(2, "control"), (2, "avatar-deleted")]


def test_the_file_reads_as_part_of_a_pack_with_no_stray_key():
    text, warnings = (resources.FOLDER / "campaign.toml").read_text(encoding="utf-8"), []
    pack = PACK.loads(f"{PACK_TEXT}\n{text}", "pack", warnings)
    assert (warnings, len(pack.missions)) == ([], len(tomllib.loads(text)["missions"]))


@pytest.mark.parametrize("seed", range(5))
def test_whoever_has_joined_there_is_a_choice_before_each_later_mission(seed):
    campaign, done, random = built_in_campaign(), set(), Random(seed)
    for sortie in SORTIES[1:]:
        offered = campaign.on_offer(sortie, done)
        assert len(offered) > 1
        done.add(sortie.recruit_id(random.choice(offered)))
        assert campaign.on_offer(sortie, done) == []
    assert len(campaign.collective(done)) == 11


@pytest.mark.parametrize("sortie", SORTIES, ids=lambda each: each.operation.id)
def test_a_mission_plays_to_its_end_and_its_save_knows_which_it_is(sortie):
    random = Random(1)
    record = sortie.record("Blue", recruits_for(sortie, random), 1)
    play_on(record, (Seat.RANDOM, Seat.RANDOM), random)
    opened = saves.loads(saves.dumps(record), AETHERIUM, "save")
    pack = opened.record.first.pack
    assert (opened.warnings, opened.record.state.outcome) == ([], record.state.outcome)
    assert Sortie.of(pack, pack.missions[0]).star_ids == sortie.star_ids
    assert (
        len(record.state.table.cards(1)) == len(sortie.operation.given(1)) + sortie.mission.brings
    )


def test_passing_does_not_win_the_first_mission():
    assert SORTIES[0].stars(played(SORTIES[0], "passes", 0).state) == []


def test_optional_goals_count_only_with_the_win():
    sortie = SORTIES[0]
    state = sortie.record("Blue", ()).state
    taken = replace(state, control=(1,) * len(state.control))
    ends = [AETHERIUM.apply(taken, resignation(loser))[0] for loser in (1, 2)]
    assert [sortie.stars(end) for end in ends] == [[], [sortie.id, f"{sortie.id}/2"]]


def test_a_pack_holds_a_campaign_of_its_own_operations():
    first, second = Campaign.of(PACK.loads(PACK_TEXT + OWN, "pack")).sorties
    assert (first.title, second.title) == ("Escort", "Critical Node")
    table = second.record("Blue", second.mission.recruits).state.table
    assert (table.cards(1)[-1].id, table.seat(2)) == ("zero", Seat.HARD)
    assert "missions" not in plain(built_in())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"escort"', '"escrot"', 'missions #1, operation: there is no Operation "escrot".*escort'),
        ('"Critical Node"', '"escort"', "used by 2 missions"),
        ('"zero"', '"mother"', "missions #2, recruits #1: .* is an Avatar"),
        ('"zero"', '"zeor"', "missions #2, recruits #1: .*zeor"),
        ('"Hard"', '"brutal"', "not one of easy, normal, hard"),
    ],
)
def test_a_fault_in_a_campaign_is_named(old, new, cause):
    with pytest.raises(FileError, match=cause):
        PACK.loads(PACK_TEXT + OWN.replace(old, new), "pack")


def test_an_operation_prepares_wounds_losses_ram_control_and_the_cache():
    sortie = next(each for each in SORTIES if each.operation.cache_at)
    op, at = sortie.operation, Square.named("P8")
    mine, pair, *rest = op.programs
    pair = replace(pair, at=pair.at[:1], lost=1, stability=2)
    sides = replace(op.sides[0], ram=7, holds="nothing"), replace(op.sides[1], holds="nodes-too")
    data = plain(replace(op, programs=(mine, pair, *rest), sides=sides, cache_at=at))
    changed = convert(data, type(op), [])
    state = replace(sortie, operation=changed).record("Blue", ()).state
    assert isinstance(state, Play)
    models = state.models_of(2, pair.program)
    assert [(m.stability, m.status) for m in models] == [(2, Status.PRESENT), (0, Status.DELETED)]
    assert (state.side(1).ram, state.control, state.cache.dropped) == (7, (2, None, 2), at)
    assert sortie.record("Blue", ()).state.cache.carrier == 0


def test_a_mission_is_too_late_once_its_recalibrations_no_longer_fit():
    keystone = built_in_campaign().sorties[10]
    states = (step.state for step in played(keystone, "passes", 1).steps)
    own = [s for s in states if getattr(s, "acting", ()) and s.player == 1]
    late = [keystone.is_too_late(each) for each in own]
    assert late == sorted(late) and not late[0] and late[-1]
