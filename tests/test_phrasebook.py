"""The dashboard translates the server's sentences by their templates, so rewording one must reach the phrasebooks."""

import ast
import json
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BOOKS = [each for each in sorted(ROOT.glob("frontend/src/i18n/*/server/*.json")) if each.stem != "libraries"]
EDGES = " :"


def literals_of(source):
    """Its strings, and the parts of its f-strings between the holes."""
    constants = (each.value for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Constant))
    return frozenset(part.strip(EDGES) for each in constants if isinstance(each, str) for part in each.split("{}"))


@cache
def server_literals():
    return frozenset().union(*(literals_of(path.read_text()) for path in ROOT.glob("schedviz/**/*.py")))


def is_made_of(piece, literals):
    """Whether the piece is one whole literal, or several in a row."""
    piece = piece.strip(EDGES)
    heads = (piece[:end] for end in range(len(piece), 0, -1))
    return not piece or any(head in literals and is_made_of(piece[len(head) :], literals) for head in heads)


@pytest.mark.parametrize("book", BOOKS, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_the_server_still_says_what_the_book_translates(book):
    pieces = (piece for template in json.loads(book.read_text()) for piece in template.split("{}"))

    assert [piece for piece in pieces if not is_made_of(piece, server_literals())] == []


@pytest.mark.parametrize("reworded", ["f'Allow the taint {t}.'", "f'Or else: Tolerate the taint {t}.'"])
def test_a_reworded_sentence_is_noticed(reworded):
    assert BOOKS
    assert is_made_of("Tolerate the taint ", literals_of("f'Tolerate the taint {t}.'"))
    assert not is_made_of("Tolerate the taint ", literals_of(reworded))
