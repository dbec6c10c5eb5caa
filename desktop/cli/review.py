"""`aetherium review`: judge each activation of saved games."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from desktop.cli import arguments, common
from desktop.cli.advising import advisable, read_game, stopped_workers
from desktop.cli.progress import progress_bar
from desktop.cli.status import FINE
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.play.report import describe
from operations.aetherium.review import wording
from operations.aetherium.review.judging import Grade
from operations.aetherium.review.moments import Swing
from operations.aetherium.review.summary import ESTIMATES, Review, review
from operations.core.text import percent
from operations.core.workers import MOST_WORKERS, cores


def register(commands: common.Commands) -> None:
    parser = commands.add_parser(
        "review",
        description="Judge each activation of saved games, and count luck apart. The file is not "
        "changed.",
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--json", action="store_true", help="print one JSON object per file")
    add("--jobs", type=arguments.positive, metavar="N", help="processes (default: every core)")
    parser.set_defaults(run=run)


def _data(found: Review) -> dict[str, Any]:
    scores = map(found.accuracy, PLAYERS)
    return {
        "accuracy": [100.0 if score is None else round(score, 1) for score in scores],
        "luck": [round(found.luck(player), 4) + 0.0 for player in PLAYERS],  # never -0.0
        "activations": [
            {
                "player": each.played.player,
                "program": each.played.card.id,
                "chance": round(each.chance, 4),
                "mark": each.mark,
            }
            for each in found.activations
        ],
        "moments": [
            {
                "activation": each.judged.played.number,
                "player": each.judged.played.player,
                "kind": each.kind,
                "reason": wording.account(each),
            }
            for each in found.moments
        ],
    }


def _text(found: Review) -> Iterator[str]:
    if not found.activations:
        yield "No activation is over yet, so there is nothing to review."
        return
    table = found.activations[0].played.before.table
    for player in PLAYERS:
        counts = {mark: found.count(player, mark) for mark in Grade}
        marks = ", ".join(f"{n} {wording.marks_noun(mark, n)}" for mark, n in counts.items())
        accuracy, luck = wording.accuracy(found, player), wording.points(found.luck(player))
        yield f"{table.name(player)}: accuracy {accuracy}, luck {luck}; {marks}"
    yield ""
    yield f"Each activation, with {table.name(1)}’s chance to win after it:"
    width = max(map(len, table.names))
    for each in found.activations:
        played, sign = each.played, each.mark.sign if each.mark else ""
        name = table.name(played.player)
        yield f"{played.number:3} {percent(each.chance):>4} {sign:2} {name:{width}}  {played.story}"
    for moment in found.moments:
        played = moment.judged.played
        yield ""
        yield f"{wording.title(moment)} in activation {played.number}, round {played.round}"
        yield f"  {wording.account(moment)}"
        if moment.kind is Swing.ERROR:
            yield f"  Better: {wording.plan(moment.judged)}"
    yield ""
    yield f"{ESTIMATES} Luck is in points of chance."


def _review(path: Path, args: Namespace) -> int:
    saved = read_game(path).record
    steps, jobs = advisable(path, saved).steps, min(args.jobs or cores(), MOST_WORKERS)
    with progress_bar() as progress, stopped_workers():
        found = review(steps, jobs, progress)
    if args.json:
        common.print_json({"file": str(path)} | _data(found))
    else:
        print(f"{path}: {describe(saved)}")
        for line in _text(found):
            print(line and f"  {line}")
    return FINE


def run(args: Namespace) -> int:
    return common.each_file(args.files, lambda path: _review(path, args))
