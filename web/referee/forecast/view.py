"""The Forecast panel."""

from functools import partial

from markupsafe import Markup

from referee.action.state import Desk
from referee.app import App
from referee.forecast.state import ForecastBoard, Subject, Told, mark_of, subject_of
from referee.ui.controls import controls
from referee.ui.html import memo, render
from sfcore.wording.forecast import TACTICS


def board_view(app: App, board: ForecastBoard[Told], desk: Desk, now: Subject) -> dict[str, object]:
    """What a forecast's template needs. `now` is what a new run would be of."""
    ours = board.last.desk == desk.id
    return {
        "shown": board.shown if ours else None,
        "previous": board.previous if ours else None,
        "running": ours and board.running,
        "problem": board.problem if ours else "",
        "wanted": board.last.wanted,
        "outdated": ours and board.last.mark != mark_of(now),
        "settings": controls(app.form, app.state.unfolded),
        "tactics": TACTICS,
    }


def forecast_panel(app: App, desk: Desk) -> Markup:
    preparing = desk.fight.evening.role == "encounter"
    now = subject_of(desk.fight, app.state.party_now if preparing else None)
    view = board_view(app, app.forecast, desk, now) | {"preparing": preparing}
    return memo.get("forecast", view, partial(render, "forecast/panel.html", **view))
