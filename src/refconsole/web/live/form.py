"""This module renders an action's form for a phone."""

from refconsole.engine.refusal import Refusal
from refconsole.play.seats.form import PhoneForm
from refconsole.play.seats.seat import Seat
from refconsole.web.cards import card_of
from refconsole.web.templating import macros


def form_page(seat: Seat, form: PhoneForm) -> str:
    trial, waits, error = None, False, ""
    try:
        trial, waits = form.preview() or (None, False)
    except Refusal as refusal:
        error = refusal.text(usage=False)
    card = card_of(seat.state, form.filling.unit)
    return str(macros("seat_form.html").form(seat, form, card, trial, waits, error))
