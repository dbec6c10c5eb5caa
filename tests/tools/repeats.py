"""`python -m tests.tools.repeats [FIRST_SEED [COUNT]]`: how much a voyage repeats itself.

It takes all that the log book shows of sensible voyages: each scene's setting and its questions.
A sentence is long from `LONG` words, and a repeat if the same words came earlier in that voyage.
"""

import re
import sys
from statistics import mean, stdev

from operations.coiled import asking
from operations.coiled.autopilot import sensible_voyage
from operations.coiled.book import Book

LONG = 8


def long_sentences(book, least=LONG):
    texts = []
    for scene in book.scenes:
        texts += (text for f in scene.setting for text in (f.story(book.names), *f.remarks))
        texts += (each.text for each in asking.questions(book, scene))
    sentences = (each for text in texts for each in re.split(r"(?<=[.?!])\s+", text))
    return [each for each in sentences if len(each.split()) >= least]


def share_repeated(sentences):
    return 1 - len(set(sentences)) / len(sentences)


def main(first=1000, count=200):
    books = [Book(sensible_voyage(seed)) for seed in range(first, first + count)]
    for least in (LONG, 6):
        shares = [100 * share_repeated(long_sentences(book, least)) for book in books]
        margin = 1.96 * stdev(shares) / count**0.5
        print(
            f"Sentences of {least} words or more: {mean(shares):.1f}% ± {margin:.1f} are repeats, "
            f"and {max(shares):.1f}% in the worst voyage."
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
