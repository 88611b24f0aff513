// A seat's page: it fetches each step of a form, and sends declarations and answers until they are taken.
"use strict";

const sheet = document.getElementById("form"), tray = document.getElementById("tray"), told = document.getElementById("told");
const OUTBOX = `outbox ${location.pathname}`, DISMISSED = `dismissed ${location.pathname}`;
const DOUBLE_TAP_MS = 300, DOUBLE_TAP_PX = 24;
const TRY_AGAIN = [0, 408, 429, 503];
const LOADING = "<div class=body><p class=empty>Loading</p></div><div class=dock><div class=foot><button data-close>Close</button></div></div>";
const outbox = recall(OUTBOX) || [];
let dismissed = recall(DISMISSED), lastTap = null;
let filling = null, fetches = Promise.resolve(), tapsOnTheWay = 0, isSending = false, shownHtml = "";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function tell(text, kind = "") {
  told.textContent = text;
  told.className = `note ${kind}`;
  told.hidden = !text;
}

// The form

function openForm(unit) {
  dismissDone();
  if (!outbox.length) tell("");
  filling = { unit };
  sheet.innerHTML = shownHtml = LOADING;
  sheet.hidden = false;
  // This makes the phone's Back button close the form, and not leave the game.
  if (history.state !== "form") history.pushState("form", "");
  tap();
}

function closeForm() {
  filling = null;
  sheet.hidden = true;
}

function tap(pick = {}, change = {}, stays = false) {
  sheet.setAttribute("aria-busy", ++tapsOnTheWay > 0);
  inTurn(pick, change, stays).finally(() => sheet.setAttribute("aria-busy", --tapsOnTheWay > 0));
}

// Taps are sent one after another, so that quick ones on a slow link all count.
function inTurn(pick, change, stays) {
  const form = filling;
  return fetches = fetches.then(() => fetchForm(form, pick, change, stays));
}

async function fetchForm(form, pick, change, stays) {
  while (form && form === filling) {
    const query = JSON.stringify({ filling: { ...form, ...change }, ...pick });
    const { status, reply } = await call(`form?tap=${encodeURIComponent(query)}`);
    if (form !== filling) return;
    sheet.toggleAttribute("data-slow", TRY_AGAIN.includes(status));
    if (status === 200) {
      for (const key of Object.keys(form)) delete form[key];
      Object.assign(form, reply.filling);
      return showForm(reply.html, stays);
    }
    if (!TRY_AGAIN.includes(status)) {
      closeForm();
      return tell(reply.error, "refused");
    }
    await pause(RETRY_MS);
  }
}

// After a tick in a list, or fresh odds, the form `stays` as it was scrolled and searched.
function showForm(html, stays) {
  if (html === shownHtml && !sheet.querySelector(".tapped")) return;
  const scrolled = sheet.querySelector(".body").scrollTop, searched = sheet.querySelector("[data-search]");
  keepingOpen(sheet, () => { sheet.innerHTML = shownHtml = html; });
  sheet.querySelector(".verbs [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
  const search = sheet.querySelector("[data-search]");
  if (stays && search && search.dataset.search === searched?.dataset.search) {
    search.value = searched.value;
    narrow(search.value);
  }
  if (stays) sheet.querySelector(".body").scrollTop = scrolled;
  else if (filling.open) sheet.querySelector(".open")?.scrollIntoView({ block: "start" });
}

function narrow(typed) {
  const wanted = typed.trim().toLowerCase();
  for (const offer of sheet.querySelectorAll(".offers button")) offer.hidden = !offer.textContent.toLowerCase().includes(wanted);
}

function declare(answer) {
  const { line, seen } = sheet.querySelector(".dock").dataset;
  send({ id: newId(), command: answer ? `${line} roll ${answer}` : line, seen: seen.split(" ").filter(Boolean), unit: filling.unit });
  closeForm();
}

// Sending. Each message keeps its id through retries and reloads, so the console counts it once.

function send(message) {
  outbox.push(message);
  keep(OUTBOX, outbox);
  showUnsent();
  emptyOutbox();
}

// Buttons whose message is still in the outbox are disabled, so that nothing is declared twice.
function showUnsent() {
  for (const button of document.querySelectorAll("[data-start], [data-command]")) {
    const { start, command } = button.dataset;
    button.disabled = outbox.some((each) => start ? each.unit === start : each.command === command);
  }
}

async function emptyOutbox() {
  if (isSending || !outbox.length) return;
  isSending = true;
  tray.setAttribute("aria-busy", true);
  tell("Sending");
  while (outbox.length) {
    const { unit, ...message } = outbox[0];
    const { status, reply } = await call("declare", message);
    if (TRY_AGAIN.includes(status) && reply.status !== "refused") {
      const what = [message.command ?? message.answer, ...outbox.length > 1 ? [`and ${outbox.length - 1} more`] : []];
      tell(`Not sent yet: ${what.join(", ")}. ${reply.error || "This phone will keep trying."}`, "waiting");
      await pause(RETRY_MS);
      continue;
    }
    const sent = outbox.shift();
    keep(OUTBOX, outbox);
    showUnsent();
    // The tray shows whatever the console has kept. An answer that comes too late needs no remark.
    const needsNoRemark = (reply.status === "refused" && reply.command) || (sent.answer && status === 404);
    tell(needsNoRemark ? "" : reply.error || "", "refused");
    if (reply.error) for (const each of tray.querySelectorAll("[inert]")) each.inert = false;
  }
  isSending = false;
  tray.setAttribute("aria-busy", false);
  if (body.dataset.condition === "lost") connect();
}

function give(element, word) {
  if (sheet.contains(element)) {
    // A die must go with the odds on the screen, so none is taken while new odds are being fetched.
    if (!tapsOnTheWay) declare(word);
    return;
  }
  const note = element.closest("[data-id]");
  // A second tap must not answer the next question, which has yet to be shown.
  note.inert = true;
  send({ id: note.dataset.id, answer: word, turn: note.dataset.turn });
}

// The tray

const nameOf = (note) => `${note.dataset.status} ${note.dataset.id}`;

function showTray() {
  for (const note of tray.querySelectorAll("[data-status]")) note.hidden = dismissed.includes(nameOf(note));
}

function dismissDone() {
  dismiss(tray.querySelectorAll("[data-status=done]"));
}

function dismiss(notes) {
  dismissed = [...new Set([...dismissed ?? [], ...[...notes].map(nameOf)])].slice(-200);
  keep(DISMISSED, dismissed);
  showTray();
}

// A tap brings new keys under the thumb, so the second half of a double tap would be taken for a die.
function isDoubleTap({ timeStamp, clientX, clientY, detail }) {
  const last = lastTap;
  lastTap = detail ? { timeStamp, clientX, clientY } : null;
  return last && lastTap && timeStamp - last.timeStamp < DOUBLE_TAP_MS && Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
}

body.addEventListener("click", (event) => {
  if (event.target === told && !isSending) return tell("");
  const button = event.target.closest("button"), isDouble = isDoubleTap(event);
  const card = !event.target.closest("details") && event.target.closest("#mine [data-unit]");
  if (card) return document.querySelector(`[data-start="${CSS.escape(card.dataset.unit)}"]`)?.click();
  if (!button || (isDouble && button.matches("[data-answer], [data-command]"))) return;
  const data = button.dataset;
  button.classList.toggle("tapped", "field" in data);
  if ("answer" in data) give(button, data.answer);
  else if (data.start) openForm(data.start);
  else if (data.command) send({ id: newId(), command: data.command });
  else if (data.verb) tap({}, { verb: data.verb, fields: null });
  else if ("force" in data) tap({}, { forced: !filling.forced });
  else if (data.field) tap({ field: data.field, word: data.word }, {}, "stays" in data);
  else if (data.open) tap({}, { open: data.open });
  else if ("close" in data) closeForm();
  else if (button.matches(".done [data-dismiss]")) dismissDone();
  else if ("dismiss" in data) dismiss([button.closest("[data-id]")]);
});
body.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, word = form.elements.word.value;
  if (form.dataset.typedField) tap({ field: form.dataset.typedField, word });
  else give(form, word);
});
sheet.addEventListener("input", ({ target }) => target.dataset.search && narrow(target.value));
body.addEventListener("updated", ({ detail: panes }) => {
  showTray();
  showUnsent();
  // Odds are kept fresh. A list is left alone, since it must not move under a thumb.
  const showsOnlyOdds = filling && sheet.querySelector(".dock .prompt") && !sheet.querySelector(".offers");
  if (panes.includes("log") && showsOnlyOdds && !tapsOnTheWay) inTurn({}, {}, true);
});
addEventListener("popstate", closeForm);
new ResizeObserver(() => body.style.setProperty("--tray", `${tray.offsetHeight}px`)).observe(tray);
// A phone that opens its link for the first time has no use for old results.
if (dismissed) showTray();
else dismissDone();
showUnsent();
emptyOutbox();
