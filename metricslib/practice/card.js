// Shows what Python wrote. Explanations, hints and solutions enter the page only when asked for.
const PATIENCE_MS = 3000;
const NO_REPLY =
  /*tr*/ "<p><em>This is not recorded yet, because the kernel has not replied. If it was restarted, run the lesson's cells again and repeat your click.</em></p>";
const UNCHECKED = /*tr*/ "Press Run to check this code.";
const NEXT_HINT = /*tr*/ "Next hint";

function element(tag, className, html = "") {
  return Object.assign(document.createElement(tag), { className, innerHTML: html });
}

function button(className, html, onclick) {
  return Object.assign(element("button", className, html), { onclick, onkeydown, onkeypress });
}

// A button keeps the two keys that press it. All others are JupyterLab's, and Shift+Enter never presses.
const isPlain = ({ shiftKey, ctrlKey, metaKey, altKey }) => !(shiftKey || ctrlKey || metaKey || altKey);
const onkeydown = (event) => void (isPlain(event) && ["Enter", " "].includes(event.key) && event.stopPropagation());
const onkeypress = isPlain;

function optionRow({ html, why, right }, i, pick) {
  const row = element("div", "ml-option");
  const explanation = element("div", "ml-why");
  explanation.ariaLive = "polite";
  const label = `<span class="ml-letter">${String.fromCharCode(65 + i)}</span><span>${html}</span>`;
  row.append(button("ml-pick", label, pick), explanation);
  row.reveal = (picked) => {
    if (picked === explanation.hasChildNodes()) return;
    row.classList.toggle(right ? "ml-right" : "ml-wrong", picked);
    explanation.innerHTML = picked ? why : "";
    explanation.firstChild?.prepend(element("strong", "", right ? /*tr*/ "Right. " : /*tr*/ "No. "));
  };
  return row;
}

function help({ hints, opened = 0, solution }, tell) {
  const given = element("div", "ml-given");
  given.ariaLive = "polite";
  given.append(...hints.slice(0, opened).map((hint) => element("div", "ml-step", hint)));
  const buttons = element("div", "ml-help");
  for (const [kind, first, later, steps] of [
    ["hint", opened ? NEXT_HINT : /*tr*/ "Hint", NEXT_HINT, hints.slice(opened)],
    ["solution", /*tr*/ "Solution", "", [solution]],
  ]) {
    if (!steps.length) continue;
    const next = button("ml-more", first, () => {
      given.append(element("div", "ml-step", steps.shift()));
      if (steps.length) next.textContent = later;
      else next.remove();
      tell({ help: kind });
    });
    buttons.append(next);
  }
  return [given, buttons];
}

function startAgain(tell) {
  const row = element("div", "ml-help");
  const show = (...parts) => {
    row.replaceChildren(...parts);
    row.lastChild.focus();
  };
  const offer = button("ml-more", /*tr*/ "Start again", () =>
    show(
      element("span", "", /*tr*/ "Clear your progress in this lesson? Code in the cells stays."),
      button("ml-more", /*tr*/ "Clear it", () => tell({ restart: true })),
      button("ml-more", /*tr*/ "Keep it", () => show(offer)),
    ),
  );
  row.append(offer);
  return row;
}

function render({ model, el }) {
  const silence = element("div", "ml-note");
  silence.ariaLive = "polite";
  let rows, waiting;
  const tell = (message) => {
    if (model.get("replies")) waiting ??= setTimeout(() => (silence.innerHTML = NO_REPLY), PATIENCE_MS);
    model.send?.(message);
  };
  const pick = (i) => {
    model.set("picked", [...new Set([...model.get("picked"), i])]);
    tell({ pick: i });
  };
  const reveal = () => rows.forEach((row, i) => row.reveal(model.get("picked").includes(i)));
  const show = () => {
    const content = model.get("content");
    const { tone, html, options = [], solution, restart, note } = content;
    const card = element("div", `ml-card ml-${tone}`, html);
    card.lang = content.lang ?? "";
    rows = options.map((option, i) => optionRow(option, i, () => pick(i)));
    reveal();
    card.append(...rows);
    if (solution) card.dataset.unchecked = UNCHECKED; // A reading page shows this once the code has changed.
    if (solution) card.append(...help(content, tell));
    if (restart) card.append(startAgain(tell));
    card.append(element("div", "ml-note", note), silence);
    el.replaceChildren(card);
  };
  model.on("change:content", show);
  model.on("change:picked", reveal);
  model.on("msg:custom", () => {
    waiting = clearTimeout(waiting);
    silence.replaceChildren();
  });
  show();
}

export default { render };
