"""OpenLyrics: one song as XML, with named verses, perhaps in several languages."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lyric_corpus._song import Song
from lyric_corpus._textfile import UnreadableTextError
from lyric_corpus.formats._labels import times_in
from lyric_corpus.formats._parts import Unsung, song_of, sung_or_not
from lyric_corpus.formats._repeats import Allowance, arranged
from lyric_corpus.formats._scripts import is_latin

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MOST_LANGUAGES = 20
_ROOT = re.compile(r"<(?:\w+:)?song[\s>]", re.I)
_OWN_MARKUP = re.compile(r"openlyrics|<(?:\w+:)?(?:properties|verse)[\s>]", re.I)
_DECLARATION = re.compile(r"<\?xml\s[^<>]*>", re.I)
_VERSE_PART = re.compile(r"(?<=[0-9])[a-z]$")  # v1a and v1b are the halves of v1


def recognises(head: str) -> bool:
    return head.startswith("<") and bool(_ROOT.search(head) and _OWN_MARKUP.search(head))


def parse(text: str) -> Iterator[Song | Unsung]:
    root = _root(text)
    try:
        lines = _sung_lines(root)
    except RecursionError:
        raise UnreadableTextError("is XML that is too deeply nested to read") from None
    titles = [title for element in _all(root, "title") if (title := (element.text or "").strip())]
    title = next(filter(is_latin, titles), titles[0] if titles else "")
    yield sung_or_not(song_of({"title": title, "year": _text_of(root, "released")}, lines))


def _root(text: str) -> "Element":
    from defusedxml import DefusedXmlException, ElementTree

    try:
        # The text is decoded already, so the encoding that it declares no longer applies.
        root: Element = ElementTree.fromstring(_DECLARATION.sub("", text.lstrip(), count=1))
    except DefusedXmlException:
        raise UnreadableTextError("defines XML entities, which are never expanded. Take them out") from None
    except (ElementTree.ParseError, ValueError) as error:
        raise UnreadableTextError(f"is XML that is cut short or damaged ({error})") from None
    for element in root.iter():
        element.tag = _local(element.tag)
        element.attrib = {_local(name): value.strip().lower() for name, value in element.attrib.items()}
    return root


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _all(root: "Element", tag: str) -> Iterator["Element"]:
    """Elements with this tag, but not those inside one another."""
    waiting = [root]
    while waiting:
        if (element := waiting.pop()).tag == tag:
            yield element
        else:
            waiting.extend(reversed(element))


def _text_of(root: "Element", tag: str) -> str:
    return next((element.text or "" for element in _all(root, tag)), "")


def _sung_lines(root: "Element") -> list[str]:
    order = _text_of(root, "verseorder").lower().split()
    ordered = set(order)
    allowance = Allowance()
    verses = list(_all(root, "verse"))
    usual = next(filter(any, map(_language, verses)), ("", ""))
    languages: dict[tuple[str, str], list[tuple[str, list[str]]]] = {}
    for verse in verses:
        name = verse.get("name", "")
        name = name if name in ordered else _VERSE_PART.sub("", name)
        language = _language(verse) if any(_language(verse)) else usual
        languages.setdefault(language, []).append((name, _verse_lines(verse, allowance)))
    if len(languages) > _MOST_LANGUAGES:
        raise UnreadableTextError(f"has over {_MOST_LANGUAGES} languages, too many for one song")
    if not order:
        return [line for sections in languages.values() for _, lines in sections for line in [*lines, ""]]
    return [line for sections in languages.values() for line in arranged(sections, order, allowance)]


def _language(verse: "Element") -> tuple[str, str]:
    return verse.get("lang", "").partition("-")[0], verse.get("translit", "")


def _verse_lines(verse: "Element", allowance: Allowance) -> list[str]:
    sung: list[str] = []
    for group in _all(verse, "lines"):
        lines = [line for line in "".join(_pieces(group)).split("\n") if line.strip()]
        repeat = group.get("repeat", "")[:2]
        sung += lines + allowance.copies(lines, times_in(repeat) - 1 if repeat else 0)
    return sung


def _pieces(element: "Element") -> Iterator[str]:
    """Line ends in the XML are only layout: <br/>, or <line> in old files, ends a line."""
    yield (element.text or "").replace("\n", " ")
    for child in element:
        if child.tag != "comment":
            yield from _pieces(child)
        if child.tag in ("br", "line") or (child.tag, child.get("name")) == ("tag", "br"):
            yield "\n"
        yield (child.tail or "").replace("\n", " ")
