"""A battle report as one web page. It shows only what an onlooker saw."""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby

from desktop.board.positions import scenery_of
from desktop.export import report_pictures as pictures
from desktop.export.html import address, element, head, picture
from operations.aetherium.computer.advice import chance
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.pack import Card
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Play
from operations.aetherium.play.wording import tell, term_label, why_ended
from operations.aetherium.review import wording
from operations.aetherium.review.activations import Steps
from operations.aetherium.review.judging import Judged, Mark
from operations.aetherium.review.summary import ESTIMATES, Review
from operations.aetherium.setup.boot import Boot
from operations.core.text import isolated
from resources import FOLDER

_NOTABLE = 0.05  # the luck of a roll that is worth a line in the story
_METHOD = (
    "Each activation is judged by what its player could know, before its dice fell. Losing 5, 10 "
    "or 15 points of the chance to win is an inaccuracy, a mistake or a blunder. Luck is the "
    "chance after each of a player’s rolls, less its mean over all the results, in points."
)


def _said(tag: str, sentence: str, kind: str = "") -> str:
    """One of the app's own, which may hold a player's names."""
    return f'<{tag} class="{kind}">{escape(isolated(sentence))}</{tag}>\n'


class ReportPage:
    def __init__(self, steps: Steps, review: Review, comments: Mapping[int, str]) -> None:
        state = steps[-1].state
        assert not isinstance(state, Boot)
        self._steps, self._review, self._comments = steps, review, comments
        self._state, self._table = state, state.table

    def html(self) -> Iterator[str]:
        table, style = self._table, (FOLDER / "battle-report.css").read_text("utf-8")
        for player in PLAYERS:
            for card in table.cards(player):
                emblem = address(pictures.emblem(card, player))
                style += f".{self._emblem(card, player)} {{ background-image: url({emblem}); }}\n"
        yield head(isolated(f"{' v '.join(table.names)}: {table.operation.title}"), style)
        yield from self._header()
        yield '<main>\n<section class="sides">\n'
        yield from map(self._side, PLAYERS)
        yield f"</section>\n{element('p', ESTIMATES, 'note')}"
        if self._review.activations:
            yield from self._graph()
        yield from self._moments()
        yield from self._story()
        yield from self._score()
        yield f"<footer>{element('p', f'{ESTIMATES} {_METHOD}', 'note')}</footer>\n"
        yield "</main>\n</body>\n</html>\n"

    def _emblem(self, card: Card, player: Player) -> str:
        """Its class in the style sheet."""
        return f"e{player}-{self._table.cards(player).index(card)}"

    def _name(self, player: Player) -> str:
        return f'<bdi class="name p{player}">{escape(self._table.name(player))}</bdi>'

    def _header(self) -> Iterator[str]:
        state, table = self._state, self._table
        result, cause = "Being set up", ""
        if isinstance(state, Play):
            score = "{}–{}".format(*objectives.score(state))
            result = f"Still being played, at {score}"
            if outcome := state.outcome:
                result = f"{table.name(outcome.winner)} wins" if outcome.winner else "Drawn"
                result += " outright" if outcome.outright and outcome.winner else f", {score}"
                cause = _said("p", why_ended(outcome.cause, table))
        yield "<header><div>\n<div>"
        yield _said("p", f"Battle report · {table.operation.title}", "kicker")
        yield f"<h1>{self._name(1)} <small>v</small> {self._name(2)}</h1>\n"
        yield f"{_said('p', result, 'result')}{cause}</div>\n"
        board = pictures.board(scenery_of(state), whole=True)
        yield f"{picture(board, 'The Server as it last stood', 'board')}</div></header>\n"

    def _side(self, player: Player) -> str:
        review = self._review
        figures = (
            (wording.accuracy(review, player), "Accuracy"),
            (wording.points(review.luck(player)), "Luck"),
        )
        readings = "".join(f"<p><b>{value}</b>{name}</p>" for value, name in figures)
        counts = ((mark, review.count(player, mark)) for mark in Mark)
        marks = "".join(
            f'<li><b class="count {mark if n else "none"}">{n}</b>'
            f"{wording.marks_noun(mark, n)}</li>"
            for mark, n in counts
        )
        programs = "".join(
            f'<li><i class="emblem {self._emblem(card, player)}"></i>'
            f"{element('span', card.title)}</li>"
            for card in self._table.cards(player)
        )
        return (
            f'<div class="side p{player}"><h2>{self._name(player)}</h2>\n'
            f'<div class="readings">{readings}<ul>{marks}</ul></div>\n'
            f'<ul class="programs">{programs}</ul></div>\n'
        )

    def _rounds(self) -> list[tuple[int, list[Judged]]]:
        rounds = groupby(self._review.activations, lambda each: each.played.round)
        return [(number, list(judged)) for number, judged in rounds]

    def _graph(self) -> Iterator[str]:
        """The drawing stretches to any width, so its dots and words are laid over it."""
        judged = self._review.activations
        chances = [chance(judged[0].played.before), *(each.chance for each in judged)]
        places = [(100 * n / len(judged), 100 * (1 - each)) for n, each in enumerate(chances)]
        line = " ".join(f"{x:.2f},{y:.2f}" for x, y in places)
        about = f"{self._table.name(1)}’s chance to win after each activation"
        yield '<section class="whole">\n<h2>The chance to win</h2>\n<div class="graph">\n'
        yield (
            '<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" '
            f'aria-label="{escape(about)}">'
            f'<polygon class="p2" points="0,0 {line} 100,0"/>'
            f'<polygon class="p1" points="0,100 {line} 100,100"/>'
            '<line x1="0" y1="50" x2="100" y2="50"/>'
            f'<polyline points="{line}"/></svg>\n'
            f'<p class="top">{self._name(2)}</p><p class="bottom">{self._name(1)}</p>\n'
        )
        for each, (x, y) in zip(judged, places[1:], strict=True):
            if mark := each.mark:
                tip = escape(isolated(f"{mark.capitalize()}: {each.played.story}"))
                yield (
                    f'<a class="dot {mark}" href="#a{each.played.number}" title="{tip}" '
                    f'style="left: {x:.2f}%; top: {y:.2f}%">{mark.sign}</a>\n'
                )
        yield '</div>\n<nav class="rounds">'
        for number, played in self._rounds():
            yield f'<a href="#r{number}" style="flex: {len(played)}">'
            yield f"<span>Round </span>{number}</a>"
        yield "</nav>\n"
        if stroke := self._review.stroke:
            yield _said("p", wording.stroke(stroke))
        yield "</section>\n"

    def _moments(self) -> Iterator[str]:
        moments, state = self._review.moments, self._state
        over = isinstance(state, Play) and state.outcome
        for each in moments:
            played, better = each.played, each.better
            assert better
            yield '<section class="whole moment">\n'
            if each is moments[0]:
                yield f"<h2>{'What decided the game' if over else 'What has mattered most'}</h2>\n"
            yield f'<p class="kicker">Round {played.round} · Activation {played.number}</p>\n'
            yield _said("h3", wording.verdict(each)) + _said("p", better.reason.text)
            yield '<div class="pair">\n'
            sides = ("Played", played.story), ("Better", wording.plan(each))
            for image, (title, text) in zip(pictures.lines(better), sides, strict=True):
                yield f"<figure>{picture(image, f'{title}: {text}', 'board')}<figcaption>"
                yield f'<b class="{title.lower()}">{title}</b> {_said("span", text)}'
                yield "</figcaption></figure>\n"
            yield "</div>\n</section>\n"

    def _remarks(self, start: int, end: int) -> str:
        """The comments on these positions."""
        found = (text for count, text in sorted(self._comments.items()) if start <= count < end)
        return "".join(element("blockquote", text) for text in found)

    def _rolls(self, judged: Judged) -> Iterator[str]:
        for throw, luck in zip(judged.played.throws, judged.lucks, strict=True):
            if abs(luck) >= _NOTABLE:
                step = self._steps[throw.start]
                told = tell(step.events[0], step.state)
                kind = "Good" if luck > 0 else "Bad"
                yield _said("p", f"{kind} luck, {wording.points(luck)}. {told}", "note")

    def _activation(self, judged: Judged, remarks: str) -> str:
        played, mark = judged.played, judged.mark
        advice = ""
        if mark and (better := judged.better):
            advice = (
                f'<p class="advice"><b class="badge {mark}">{mark.capitalize()}</b> '
                f"{_said('span', f'Better: {wording.plan(judged)}')}</p>\n"
                f"{_said('p', better.reason.text, 'note')}"
            )
        leader = PLAYERS[judged.chance < 0.5]
        lead = f"{max(judged.chance, 1 - judged.chance):.0%}"
        tip = escape(isolated(f"{self._table.name(leader)}’s chance to win"))
        return (
            f'<li id="a{played.number}"><i class="emblem {self._emblem(played.card, played.player)}'
            f'"></i>\n<div>{_said("p", played.story)}{advice}{"".join(self._rolls(judged))}'
            f'{remarks}</div><span class="name p{leader}" title="{tip}">{lead}</span></li>\n'
        )

    def _story(self) -> Iterator[str]:
        judged, last = self._review.activations, len(self._steps) + 1
        starts = [*(each.played.start for each in judged), last]
        if opening := self._remarks(0, starts[0]):
            yield f"<section>\n<h2>Setting up</h2>\n{opening}</section>\n"
        ends = dict(zip((each.played.number for each in judged), starts[1:], strict=True))
        for number, played in self._rounds():
            after = played[-1].played.after
            board = pictures.board(scenery_of(after))
            caption = "The score stands at {}–{}.".format(*objectives.score(after))
            yield f'<section id="r{number}">\n<h2>Round {number}</h2>\n<div class="round"><ol>\n'
            for each in played:
                remarks = self._remarks(each.played.start, ends[each.played.number])
                yield self._activation(each, remarks)
            yield f"</ol>\n<figure>{picture(board, f'The board after round {number}', 'board')}"
            yield f"{element('figcaption', caption)}</figure></div>\n</section>\n"

    def _score(self) -> Iterator[str]:
        if not isinstance(state := self._state, Play):
            return
        yield '<section class="whole">\n<h2>The score</h2>\n<table>\n'
        yield f"<tr><td></td><th>{self._name(1)}</th><th>{self._name(2)}</th></tr>\n"
        rows = [(term_label(item.term), item.points) for item in objectives.itemised(state)]
        for label, (first, second) in (*rows, ("Total", objectives.score(state))):
            yield f"<tr>{element('td', label)}<td>{first}</td><td>{second}</td></tr>\n"
        yield "</table>\n</section>\n"
