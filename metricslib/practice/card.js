// Shows what Python wrote. Explanations, hints and solutions enter the page only when asked for.
function element(tag, className, html = "") {
  return Object.assign(document.createElement(tag), { className, innerHTML: html });
}

function button(className, html, onclick) {
  const made = Object.assign(element("button", className, html), { onclick });
  made.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes Enter for itself
  return made;
}

function optionRow(model, { html, why, right }, i) {
  const row = element("div", "ml-option");
  const explanation = element("div", "ml-why");
  explanation.ariaLive = "polite";
  const reveal = () => {
    row.classList.add(right ? "ml-right" : "ml-wrong");
    explanation.innerHTML = why;
    explanation.firstChild.prepend(element("strong", "", right ? "Right. " : "No. "));
  };
  const label = `<span class="ml-letter">${String.fromCharCode(65 + i)}</span><span>${html}</span>`;
  const pick = () => {
    reveal();
    model.set("picked", [...new Set([...model.get("picked"), i])]);
    model.save_changes();
  };
  row.append(button("ml-pick", label, pick), explanation);
  if (model.get("picked").includes(i)) reveal();
  return row;
}

function help(hints, solution) {
  const given = element("div", "ml-given");
  given.ariaLive = "polite";
  const buttons = element("div", "ml-help");
  for (const [first, later, steps] of [
    ["Hint", "Next hint", [...hints]],
    ["Solution", "", [solution]],
  ]) {
    if (!steps.length) continue;
    const next = button("ml-more", first, () => {
      given.append(element("div", "ml-step", steps.shift()));
      if (steps.length) next.textContent = later;
      else next.remove();
    });
    buttons.append(next);
  }
  return [given, buttons];
}

function render({ model, el }) {
  const show = () => {
    const { tone, html, options = [], hints, solution } = model.get("content");
    const card = element("div", `ml-card ml-${tone}`, html);
    card.append(...options.map((option, i) => optionRow(model, option, i)));
    if (solution) card.append(...help(hints, solution));
    el.replaceChildren(card);
  };
  model.on("change:content", show);
  show();
}

export default { render };
