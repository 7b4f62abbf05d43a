"""The features of each text format."""

import pytest

from lyric_corpus import Song
from lyric_corpus._textfile import UnreadableTextError
from lyric_corpus.formats._detect import Unsung, parse
from tests.importing.sheets import song, sung


class TestPlainText:
    def test_headers_name_the_song(self):
        assert song("TITLE: Tea\nartist : Zoë\nKey: G\nYear: 1999\n---\nPour it") == Song(
            "Tea", "Zoë", "Pour it", 1999
        )

    @pytest.mark.parametrize(
        ("head", "title"),
        [
            ("7 ContributorsTea Time", "Tea Time"),
            ("7 ContributorsTranslationsРусский (Russian)日本語EspañolTea Time", "Tea Time"),
            ("7 ContributorsTranslationsEspañolElvishTea Time", ""),
        ],
    )
    def test_the_contributor_line_gives_the_title(self, head, title):
        text = f"{head} Lyrics[Intro]\nPour it3Embed"
        assert (song(text).title, sung(text)) == (title, "Pour it")

    def test_bare_names_may_stand_above_a_key(self):
        assert song("Tea\nZoë\nKey: G\nTempo: 90\n\nPour it") == Song("Tea", "Zoë", "Pour it")

    def test_chords_and_tablature_go(self):
        text = "Capo 2\nIntro: G D | Em x2\ne|--0--2--3--|\nAm   F#m7b5  C/G\nA kettle hums\nA\nAm I awake"
        assert sung(text) == "A kettle hums / Am I awake"

    @pytest.mark.parametrize("line", ["A", "A B C D"])
    def test_sung_letters_are_not_chords(self, line):
        assert sung(f"{line}\nkettle") == f"{line} / kettle"


class TestLrc:
    def test_lines_come_in_time_order(self):
        assert (
            sung("[0:4.8][01:00]Pour it\n[0:4.75]Boil it\n[00:30:50]Stir it")
            == "Boil it / Pour it / Stir it / Pour it"
        )

    def test_tags_and_credits_are_not_sung(self):
        text = (
            "[00:00][ti: Tea [Live]]\n[ar:Zoë]\n[00:01]Zoë - Tea [Live]\n[00:02]作词 : 安\n[00:05]F: Pour it"
        )
        assert song(text) == Song("Tea [Live]", "Zoë", "Pour it")

    def test_a_first_line_may_be_the_title(self):
        assert sung("[ti:Tea]\n[ar:Zoë]\n[00:01]Tea\n[00:02]for me") == "Tea / for me"

    @pytest.mark.parametrize(("one", "two"), [("倒茶", "慢慢来"), ("Verse-le", "lentement")])
    def test_a_translation_comes_after_the_song(self, one, two):
        text = f"[00:01]Po[00:02]ur it\n[00:01]{one}\n[00:03]slowly\n[00:03]{two}"
        assert sung(text) == f"Pour it / slowly / {one} / {two}"

    def test_tags_alone_are_no_song(self):
        assert song("[ti:Tea]\n[00:01]") == Unsung("Tea", "has no words")


class TestChordPro:
    CHORUS = "{t:Tea}\n{soc}\n{c:Chorus}\nPour [G]it\n\nslow\n{eoc}\n"

    @pytest.mark.parametrize(
        ("recall", "times"),
        [("{chorus}", 1), ("{Chorus: x2}", 2), ("{c: Chorus}", 1), ("{ci:Repeat chorus 2x}", 2)],
    )
    def test_the_chorus_is_recalled(self, recall, times):
        assert (
            sung(f"{self.CHORUS}Boil it\n{recall}\n\nSip")
            == f"Pour it / slow / Boil it / {'Pour it / slow / ' * times}Sip"
        )

    @pytest.mark.parametrize("flow", ["Verse 1,Chorus,Verse 2,Chorus", "V1 C V2 C"])
    def test_a_flow_is_followed(self, flow):
        assert sung(f"{{flow:{flow}}}\nBoil\n{{soc}}\nPour\n{{eoc}}\nSip") == "Boil / Pour / Sip / Pour"

    def test_a_verse_straight_after_a_recall_is_not_the_chorus(self):
        assert sung("{soc}\nPour\n{eoc}\n{c:Chorus}\nSip\n{chorus}") == "Pour / Pour / Sip / Pour"

    def test_a_file_of_tiny_songs_cannot_grow_without_bound(self):
        text = "{soc}\nPour it all out x8\n{eoc}\n{chorus: x8}\n{chorus: x8}\n{ns}\n" * 100
        assert len(text) < sum(len(found.lyrics) for found in parse(text)) < 11 * len(text)

    def test_what_is_not_words_goes(self):
        text = "{meta: title Tea}\n# note\n{c:Gently}\n{sot}\nriff\n{eot}\n[G] [D] x4\n{Odd name: 1}\nPour"
        assert song(text) == Song("Tea", "", "Pour")

    def test_stretched_words_are_whole(self):
        assert (
            sung("{t:Tea}\nket-[G]tle mar - [D]malade tea-[G]and-toast") == "kettle marmalade tea-and-toast"
        )

    def test_a_score_gives_its_words(self):
        assert (
            sung("{t:Tea}\n{start_of_abc}\nX:1\nK:G\nGA|\nw:ket-tle\n{end_of_abc}\nhums") == "kettle / hums"
        )

    def test_a_file_may_hold_several_songs(self):
        found = parse("{t:One}\nBoil\n{ns}\n{t:Two}\nPour\n{title Three}\n[G]\n{new_song}")
        assert list(found) == [
            Song("One", "", "Boil"),
            Song("Two", "", "Pour"),
            Unsung("Three", "has no words"),
        ]


class TestUltraStar:
    HEAD = "#TITLE:Tea\n#MP3:tea.mp3\n#BPM:100\n"

    def test_trailing_spaces_end_words(self):
        assert (
            sung(f"{self.HEAD}: 0 1 0 Ket\nF 1 1 0 tle\n: 2 1 0 ~ \nR 3 1 0 hums \nE\n: 9 1 0 no")
            == "Kettle hums"
        )

    def test_a_duet_takes_turns(self):
        first = "P1\n: 0 8 0 Boil\n- 9\n: 20 8 0 Pour\n- 29\n: 40 8 0 Sip\n"
        second = "P 2\n: 10 8 0 Stir\n- 19\n: 21 6 0 ooh\n- 29\n: 40 8 0 Sip\nE"
        assert sung(self.HEAD + first + second) == "Boil / Stir / Pour / Sip / ooh"

    def test_headers_alone_are_a_cut_file(self):
        with pytest.raises(UnreadableTextError, match="cut short"):
            song(self.HEAD)


class TestOpenLyrics:
    @staticmethod
    def xml(verses, properties=""):
        head = '<?xml version="1.0" encoding="UTF-16"?>'
        return f"{head}<song><properties>{properties}</properties><lyrics>{verses}</lyrics></song>"

    def test_languages_are_kept_apart_and_each_is_in_order(self):
        verses = "".join(
            f'<verse name="{name}" lang="{language}"><lines>{text}</lines></verse>'
            for name, language, text in [
                ("v1", "en", "Boil"),
                ("v1", "de", "Koch"),
                ("c", "en", "Pour"),
                ("c", "de", "Gieß"),
            ]
        )
        text = self.xml(verses, "<title>Чай</title><title>Tea</title><verseOrder>c v1 c</verseOrder>")
        assert (song(text).title, sung(text)) == ("Tea", "Pour / Boil / Pour / Gieß / Koch / Gieß")

    def test_lines_repeat_and_comments_go(self):
        lines = '<lines repeat="2"><comment>soft</comment>Ket<chord root="G">tle</chord>\n hums</lines>'
        old = "<lines><line>Boil</line><line>Pour</line></lines>"
        assert sung(self.xml(f"<verse>{lines}{old}</verse>")) == "Kettle hums / Kettle hums / Boil / Pour"

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ('<!DOCTYPE song [<!ENTITY a "tea">]><song><verse><lines>&a;</lines></verse></song>', "entities"),
            ("<song><verse><lines>Pour", "cut short"),
            (f"<song><verse><lines>{'<a>' * 5000}{'</a>' * 5000}</lines></verse></song>", "nested"),
        ],
        ids=["entities", "cut", "deep"],
    )
    def test_a_bad_file_is_refused(self, text, message):
        with pytest.raises(UnreadableTextError, match=message):
            song(text)


class TestAbc:
    @staticmethod
    def tune(*staves, after=""):
        music = "".join("GABc|\n" + "".join(f"w:{row}\n" for row in staff.split("/")) for staff in staves)
        return f"X:1\nT:Tea\nK:G\n{music}{after}"

    def test_syllables_make_words_across_staves(self):
        text = self.tune(r"1.~A ca-f\'e_ ket- * | tle of~the mar - ma- % note", "lade tea\\-pot")
        assert sung(text) == "A café kettle of the marmalade / tea-pot"

    @pytest.mark.parametrize(
        "after",
        [
            "W:3.Sip",
            "W:3.Sip\nW:Pour it",
            "W:Sip\nW:\nW:[chorus]",
            "%%begintext obeylines\n%% 3.\\tSip\n%%endtext",
        ],
    )
    def test_the_refrain_follows_every_verse(self, after):
        assert (
            sung(self.tune("1.~Boil/2.~Stir", "Pour it", after=after))
            == "Boil / Pour it / Stir / Pour it / Sip / Pour it"
        )

    def test_a_refrain_may_come_first(self):
        assert sung(self.tune("Pour", "1.~Boil/2.~Stir")) == "Pour / Boil / Pour / Stir / Pour"

    def test_a_refrain_may_start_in_the_middle_of_a_staff(self):
        text = self.tune("Boil and pour it all/Stir * * * *", "out")
        assert sung(text) == "Boil and pour it all / out / Stir and pour it all / out"

    def test_verses_come_in_the_order_of_their_numbers(self):
        assert sung(self.tune("1.~Boil/4.~Sip", "2.~Stir/3.~Pour")) == "Boil / Stir / Pour / Sip"

    def test_an_echoing_voice_is_left_out(self):
        assert sung("X:1\nK:G\n[V:1]GA|\nw:Pour it\n[V:2]GA|\nw:* pour\n[V:1]GA|\nw:out") == "Pour it / out"

    def test_two_choirs_answer_each_other(self):
        text = "X:1\nK:G\nV:1\nG|\nw:Boil\nV:2\nG|\nw:Stir\nV:1\nG|\nw:Pour\nw:Sip\nV:2\nG|\nw:Wait\nw:Sigh"
        assert sung(text) == "Boil / Stir / Pour / Wait / Sip / Sigh"

    def test_a_tune_without_words_is_passed_over(self):
        found = parse(f"% tunes\n{self.tune('Pour')}\nX:2\nT:Reel\nK:D\nDEF|")
        assert list(found) == [Song("Tea", "", "Pour"), Unsung("Reel", "has no words")]

    @pytest.mark.parametrize(
        ("head", "rights", "kind"),
        [
            ("% part of the Open Hymnal", "public domain.", Song),
            ("% part of the Open Hymnal", "Tune public domain. Words 2011", Unsung),
            ("% my own tunes", "Zoë, 2011", Song),
        ],
    )
    def test_only_the_open_hymnal_is_filtered_by_copyright(self, head, rights, kind):
        assert isinstance(song(f"{head}\n{self.tune('Pour', after=f'C: copyright: {rights}')}"), kind)


class TestSubtitles:
    @staticmethod
    def vtt(*cues):
        timed = (f"00:{n:02}.000 --> 00:{n:02}.900\n{cue}\n" for n, cue in enumerate(cues))
        return "WEBVTT\nKind: captions\n\n" + "\n".join(timed)

    def test_markup_speakers_and_sounds_go(self):
        text = self.vtt(
            "[Music]", "{\\an8}- ZOË: Tea &amp; <b>cake</b>\n\nNOTE not\nsung", "(soft music)", ">> ♪ Pour ♪"
        )
        assert sung(text) == "Tea & cake / Pour"

    def test_rolling_captions_give_each_line_once(self):
        assert (
            sung(self.vtt(" \nBoil", "Boil\n ", "Boil\nStir", "Stir", "Stir\nStir", "Stir\nPour"))
            == "Boil / Stir / Stir / Pour"
        )

    def test_growing_captions_give_the_whole_line(self):
        assert sung(self.vtt("Pour", "Pour it", "Pour it out")) == "Pour it out"

    def test_a_line_lit_word_by_word_is_sung_once(self):
        assert sung(self.vtt("<u>Pour</u> it", "Pour <u>it</u>")) == "Pour it"

    def test_a_line_sung_twice_stays_twice(self):
        assert sung(self.vtt("Pour it", "Pour it", "out")) == "Pour it / Pour it / out"

    def test_a_translation_comes_after_the_song(self):
        assert sung(self.vtt("倒茶\nPour it", "慢慢来\nslowly")) == "Pour it / slowly / 倒茶 / 慢慢来"


HUMS, MARCH, POUR = "The kettle hums", "The spoons all march", "Pour it slow"
SHEETS = {
    "OnSong's flow": (
        f"Tea\nZoë\nFlow: V1 C V2 C\n\nVerse 1:\n{HUMS}\n\nChorus:\n{POUR}\n\nVerse 2:\n{MARCH}",
        [HUMS, POUR, MARCH, POUR],
    ),
    "bare names above a verse": (f"Tea\nZoë\n\nVerse 1:\n.G  C\n{HUMS}\nInstrumental Break:", [HUMS]),
    "a bare title above an artist": ("Tea\nArtist: Zoë\n\n[G]The ket - [C]tle [D]hums", [HUMS]),
    "headers above directives": (f"Title: Tea\nArtist: Zoë\nKey: [G]\n{{soc}}\n{POUR}\n{{eoc}}", [POUR]),
    "SongSelect": (
        f"Tea\nZoë\n\nVerse 1\n{HUMS}\n\nMisc 1\n{POUR}\n\nCCLI Song # 1\nAnn | Bo\nCCLI License # 2",
        [HUMS, POUR],
    ),
    "strums, and an introduction's count": (
        f"{{t:Tea}}\n{{artist:Zoë}}\nIntro: [G] [C] (2x)\nKey: G\n[G]↓ {HUMS} [C]/ / /\nMar - ma - lade",
        [HUMS, "Marmalade"],
    ),
    "chords in round brackets": ("Title: Tea\nArtist: Zoë\n(G)The (Am)kettle (D7)hums", [HUMS]),
    "a tab site's tags": (
        f"Title: Tea\nArtist: Zoë\nCadd9: x32030\n[tab][ch]G[/ch]  [ch]Am[/ch] *\n{HUMS}[/tab]",
        [HUMS],
    ),
    "LRC without line ends": (f"[ti:Tea][ar:Zoë][00:01.00]{HUMS}[00:03.00]{POUR}", [HUMS, POUR]),
    "LRC credits": (
        "[ti:Tea][ar:Zoë]\n[00:00.00]Tea (Live) - Zoë\n[00:01.00]吉他 : Ann\n[00:02.00]Mixed by：Bo\n"
        f"[00:09.00]{HUMS}\n[00:20.00]~~~END~~~\n[00:21.00]-- www.example.com --",
        [HUMS],
    ),
    "UltraStar's hyphens": (
        "#TITLE:Tea\n#ARTIST:Zoë\n: 0 1 1 The ket-\n: 1 1 1 tle \n: 2 1 1 hums\nE",
        [HUMS],
    ),
}


@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheet_gives_its_names_and_only_its_words(kind):
    text, lines = SHEETS[kind]
    assert (song(text).title, song(text).artist, sung(text)) == ("Tea", "Zoë", " / ".join(lines))


@pytest.mark.parametrize("opening", ["Oh the kettle", "G  C  D7", "Tea Lyrics"])
def test_not_every_line_above_the_first_verse_is_a_title(opening):
    assert song(f"{opening}\n\nVerse 1:\n{HUMS}").title == ""


@pytest.mark.parametrize(
    "text",
    [
        f"0:00:01.000,0:00:02.000\n{HUMS}\n\n0:00:03.000,0:00:04.000\n{POUR}",
        f"00:01.000 --> 00:02.000\n¶ {HUMS} ¶\n(crowd cheers)\nMAN #2 (singing): â™ª Pour\\hit slow",
        f'<song><verse><lines>{HUMS}<tag name="br"/>{POUR}</lines></verse></song>',
        f"X:1\nK:G\nW:{HUMS}\nW:Cho: {POUR}",
    ],
)
def test_rarer_marks_leave_no_trace(text):
    assert sung(text) == f"{HUMS} / {POUR}"
