"""A served game, and its players' phones in real browser windows."""

from time import monotonic, sleep

from refconsole.play.seats.asked import asked_of
from support.tapping import Move, fill_in, give_answer, send
from web.browsing import as_phone

PATIENCE = 60
_PRESS = """
const [data, byPointer, done] = arguments;
// Firefox's driver cannot see the page's own variables.
const form = document.getElementById("form"), isBusy = () => form.getAttribute("aria-busy") === "true";
const within = () => form.hidden ? document.body : form;
const buttons = () => [...within().querySelectorAll("button:enabled")]
  .filter((each) => !each.closest("[inert], [hidden]"));
const fits = (each) => Object.entries(data).every(([name, value]) => (each.dataset[name] ?? null) === value);
let taps = 0;

// A thumb scrolls until its button is clear of the heading and the tray.
const reach = (target) => ["nearest", "center", "start", "end"].some((block) => {
  target.scrollIntoView({ block, inline: "center" });
  const box = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
});

function press() {
  const button = !isBusy() && buttons().find(fits);
  const target = button && (button.closest("details:not([open])")?.querySelector("summary") || button);
  if (!target || !reach(target)) return setTimeout(press, 10);
  taps += 1;
  if (byPointer && target === button) return done({ taps, button });
  target.click();
  setTimeout(target === button ? look : press);
}

function look() {
  if (isBusy()) return setTimeout(look, 5);
  const shown = buttons().map((each) => ({ ...each.dataset }));
  done({ taps, buttons: shown, filling: typeof filling === "undefined" ? null : filling });
}

(data ? press : look)();
"""


def wait_until(holds, what):
    limit = monotonic() + PATIENCE
    while not (found := holds()):
        assert monotonic() < limit, f"never came: {what}"
        sleep(0.01)
    return found


class Window:
    """One player's phone. It presses only a button that is in sight, with nothing over it."""

    def __init__(self, room, link):
        self._room, self._seen = room, None
        self.taps = 0
        self.by_pointer = False
        """Have the browser's driver click. A script's click is far quicker, and cannot miss a moving tile."""
        browser = room.browser
        if room.spare_windows:
            browser.switch_to.window(room.spare_windows.pop())
        else:
            browser.switch_to.new_window("window")
        self.handle = room.in_front = browser.current_window_handle
        if browser.name != "firefox":
            as_phone(browser, 640)
        else:
            browser.set_window_size(450, 800)
        browser.get(link)

    @property
    def browser(self):
        if self._room.in_front != self.handle:
            self._room.browser.switch_to.window(self.handle)
            self._room.in_front = self.handle
        return self._room.browser

    @property
    def filling(self):
        return self._look()["filling"]

    def has(self, **data):
        buttons = self._look()["buttons"]
        return any(all(each.get(name) == value for name, value in data.items()) for each in buttons)

    def first_key(self):
        return next((each["answer"] for each in self._look()["buttons"] if "answer" in each), None)

    def press(self, **data):
        self._seen = self.browser.execute_async_script(_PRESS, data, self.by_pointer)
        self.taps += self._seen["taps"]
        if self.by_pointer:
            self._seen.pop("button").click()
            self._seen = None

    def type(self, field, word):
        raise AssertionError(f"{word} would have to be typed, as the {field}")

    def wait_for_question(self, turn):
        script = "return tray.querySelector('.asking:not([inert])')?.dataset.turn"
        wait_until(lambda: self.browser.execute_script(script) == turn, "the question")
        self._seen = None

    def _look(self):
        self._seen = self._seen or self.browser.execute_async_script(_PRESS, None, False)
        return self._seen


class Room:
    def __init__(self, game, browser):
        self.game, self.host, self.browser = game, game.host, browser
        self.in_front = self._first = browser.current_window_handle
        self.spare_windows = [each for each in browser.window_handles if each != self._first]
        """Those of earlier rooms, since a new one is slow to open."""
        self.link = game.do("serve address 127.0.0.1 port 0").host.phones.common_link().url
        self.phones, self._windows, self.typed_dice = {}, [], []
        browser.set_script_timeout(PATIENCE)

    def open(self, link):
        self._windows.append(Window(self, link))
        return self._windows[-1]

    def seat(self, player, rank=""):
        self.phones[player] = self.open(self.host.submit(f"invite {player} {rank}").link.url)
        return self.phones[player]

    def close(self):
        for window in self._windows:
            # Another room may get this port, and with it what these pages have stored.
            window.browser.execute_script("localStorage.clear()")
            window.browser.get("about:blank")
        self.browser.switch_to.window(self._first)

    @property
    def declarations(self):
        with self.host.saver.busy:
            return self.host.record.seats.declarations

    def approve(self):
        wait_until(lambda: self.declarations, "a declaration")
        self.game.do("approve")

    def _have_answered(self, answers):
        """The referee's open question: by the player whom it asks, if there is one."""
        with self.host.saver.busy:
            seating, pending = self.host.phones.seating, self.host.record.pending
            asked = {player: asked_of(seating, seating.seat(player)) for player in self.phones}
        player = next((player for player in asked if asked[player]), None)
        if player is None:
            self.typed_dice.append(pending.key)
            self.game.do(str(answers.pop(0)))
            return
        self.phones[player].wait_for_question(asked[player][0].turn)
        give_answer(self.phones[player], answers)
        wait_until(lambda: self.host.record.pending != pending, "the answer")

    def play(self, entry):
        """A recorded step: by taps if it is a player's. Returns whether it was."""
        host = self.host
        if (move := Move.of(entry, host.state, host.vocabulary)) is None:
            self.game.do(entry.command)
            answers = list(entry.answers)
            while host.question:
                self._have_answered(answers)
            return False
        phone, answers = self.phones[host.state.units[move.unit].player], list(move.answers)
        if not move.fields:
            phone.press(command=move.action.verb)
        else:
            fill_in(phone, move)
            send(phone, answers)
        before, declaration = host.record.head, None
        while host.record.head == before:
            (declaration,) = wait_until(
                lambda last=declaration: self.declarations != (last,) and self.declarations, entry.command
            )
            if declaration.asks:
                with host.saver.busy:
                    (asked,) = asked_of(host.phones.seating, host.phones.seating.seat(declaration.asks))
                self.phones[declaration.asks].wait_for_question(asked.turn)
                give_answer(self.phones[declaration.asks], answers)
            else:
                self.game.do("approve")
        return True
