"""A report is written as HTML, Markdown or CSV, according to the suffix of its file."""

from collections.abc import Callable
from pathlib import Path

from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.score import camps
from refconsole.engine.views.roster import side_colors
from refconsole.web.cards import cards_of, unit_cards
from refconsole.web.report.charts import decline_charts, score_chart, score_strip
from refconsole.web.report.frames import frames
from refconsole.web.report.spreadsheet import spreadsheet
from refconsole.web.report.summary import Summary
from refconsole.web.templating import render

HTML_SUFFIXES = (".html", ".htm")


def html(summary: Summary) -> str:
    state, moments, hue_of = summary.state, summary.moments, side_colors(summary.state)
    rivals = {camp: hue_of[camp] for camp in camps(state)}
    # Only the loss of a unit's latest life ends its line, since the line goes on when it returns.
    last_losses = [loss for loss in summary.losses if loss.life == state.lives.get(loss.unit.label, 0)]
    cards = *unit_cards(state), *cards_of(state, state.features)
    featured = {card.row.label: card for card in cards if card.featured}
    numbers = list(map(summary.view.number_of, summary.view.steps))
    cast = {card.row.label: (card.row.name, card.owner, card.hue) for card in cards}
    return render(
        "report.html",
        report=summary,
        hues=hue_of,
        featured=featured,
        script_data=frames(summary) | {"cast": cast},
        numbers=numbers,
        strip=score_strip(moments, rivals, numbers),
        wide_scores=score_chart(moments, rivals, 720),
        narrow_scores=score_chart(moments, rivals, 340),
        declines=decline_charts(moments, {label: card.hue for label, card in featured.items()}, last_losses),
    )


def markdown(summary: Summary) -> str:
    return render("report.md", report=summary)


_FORMATS = {**dict.fromkeys(HTML_SUFFIXES, html), ".md": markdown, ".markdown": markdown, ".csv": spreadsheet}


def format_for(output: Path) -> Callable[[Summary], str]:
    if output.suffix.lower() not in _FORMATS:
        raise Refusal(f"The report's form goes by its name, so {output} must end in .html, .md or .csv.")
    return _FORMATS[output.suffix.lower()]
