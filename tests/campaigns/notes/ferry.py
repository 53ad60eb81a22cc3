"""One adventure: as Markdown, in Russian, and as Google Docs and Word put it on the clipboard."""

# ruff: noqa: E501

FERRY = """\
# The Night Ferry

> The last boat to Kazan is riding very low, and somebody on board is singing.

The purser is a bear. He has been for years, and is good at it.

## The gangway

> The fog smells of wet fur, and the café has been licked entirely clean.

The deckhand takes bribes, but **only** in herring.

- Test (Charm): Get aboard with no ticket and a straight face
  - Success: You are given the captain's cabin, and his slippers.
  - Failure: You are given a mop.
- Fight: 2 basic bears, 1 advanced bear
- Loot: deckhand's boathook

### Handout: The passenger list

Forty names, all of them *Misha*.

## The engine room

> Something is stoking the boiler with deckchairs.

- Fight: a kingpin and two ninjas
- Loot (fancy): brass telescope
"""

IN_RUSSIAN = """\
# Ночной паром

## Трап

> Туман пахнет мокрой шерстью.

- Проверка (Шарм): Пройти без билета
  - Успех: Вам дают каюту.
  - Провал: Вам дают швабру.
- Драка: два обычных медведя, 1 продвинутый медведь
- Бой: авторитет и трое медведей-ниндзя
- Добыча (шикарная): подзорная труба

### Материал: Список пассажиров
"""


def _run(text, size=11, weight=400, slant="normal"):
    return f'<span style="font-size:{size}pt;font-weight:{weight};font-style:{slant};white-space:pre-wrap;">{text}</span>'


def _item(text):
    label, rest = text.split(":")
    return f'<li dir="ltr"><p role="presentation">{_run(label, weight=700)}{_run(":", weight=700)}{_run(rest)}</p></li>'


FROM_DOCS = f"""<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">\
<p dir="ltr">{_run("The Night Ferry", 26)}</p>\
<p style="margin-left: 36pt;">{_run("The last boat to Kazan is riding very low, and somebody on board is singing.", slant="italic")}</p><br />\
<p style="margin-left: 36pt;">{_run("The purser is a bear. He has been for years, and is good at it.")}</p>\
<h1>{_run("The gangway", 20)}</h1>\
<p>{_run("&gt; The fog smells of wet fur, and the café has been licked entirely clean.")}</p>\
<p>{_run("The deckhand takes bribes, but ")}{_run("only", weight=700)}{_run(" in herring.")}</p>\
<ul>{_item("Test (Charm): Get aboard with no ticket and a straight face")}\
<ul>{_item("Success: You are given the captain's cabin, and his slippers.")}{_item("Failure: You are given a mop.")}</ul>\
{_item("Fight: 2 basic bears, 1 advanced bear")}{_item("Loot: deckhand's boathook")}</ul>\
<h2>{_run("Handout: The passenger list", 16)}</h2>\
<p>{_run("Forty names, all of them ")}{_run("Misha", slant="italic")}{_run(".")}</p>\
<h1>{_run("The engine room", 20, 700)}</h1>\
<p style="margin-left: 36pt;margin-right: 36pt;">{_run("Something is stoking the boiler with deckchairs.")}</p>\
<ul>{_item("Fight: a kingpin and two ninjas")}{_item("Loot (fancy): brass telescope")}</ul></b>"""


def _bullet(text, level=1):
    return (
        f"<p class=MsoListParagraphCxSpMiddle style='margin-left:{level}in;mso-list:l0 level{level} lfo1'>"
        "<![if !supportLists]><span style='font-family:Symbol'><span style='mso-list:\r\nIgnore'>·<span>&nbsp;"
        f"\r\n</span></span></span><![endif]>{text}<o:p></o:p></p>\r\n"
    )


FROM_WORD = f"""<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta name=ProgId content=Word.Document>
<!--[if gte mso 9]><xml><w:View>Normal</w:View></xml><![endif]--><style><!-- p.MsoQuote {{color:gray}} --></style>
</head><body lang=EN-GB><!--StartFragment-->
<p class=MsoTitle>The Night Ferry<o:p></o:p></p>
<p class=MsoQuote>The last boat to Kazan is riding very low, and somebody on\r\nboard is singing.<o:p></o:p></p>
<p class=MsoNormal>The purser is a bear.\r\nHe has been for years, and is good at it.<o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<h1>The gangway<o:p></o:p></h1>
<p class=MsoIntenseQuote>The fog smells of wet fur, and the café has been licked entirely clean.</p>
<p class=MsoNormal>The deckhand takes bribes, but <b>only </b>in herring.</p>
{_bullet("<b>Test (Charm)</b>: Get aboard with no ticket and a straight face")}
{_bullet("Success: You are given the captain's cabin, and his slippers.", 2)}
{_bullet("Failure: You are given a mop.", 2)}
{_bullet("Fight: 2 basic bears, 1 advanced bear")}{_bullet("Loot: deckhand's boathook")}
<h2>Handout: The passenger list</h2><p class=MsoNormal>Forty names, all of them <i>Misha</i>.</p>
<h1>The engine room</h1><p class=MsoQuote>Something is stoking the boiler with deckchairs.</p>
{_bullet("Fight: a kingpin and two ninjas")}{_bullet("Loot (fancy): brass telescope")}
<!--EndFragment--></body></html>"""
