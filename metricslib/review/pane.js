// Shows the HTML that Python wrote, and sends back the fields of any form whose button is pressed.
const PATIENCE_MS = 6000;

// JupyterLab opens a link in Markdown as one of its own tabs, and a link in a widget only if told to.
async function openInside({ resolver, linkHandler }, link) {
  const [file, section] = link.getAttribute("href").split("#");
  const path = decodeURIComponent(await resolver.resolveUrl(file));
  linkHandler.handleLink(link, path, section ? `#${decodeURIComponent(section)}` : "");
}

function render({ model, el }) {
  let drawn, waiting;
  const giveUp = () => {
    waiting = clearTimeout(waiting);
    el.firstChild.classList.add("ml-gone");
  };
  const send = (message) => {
    try {
      model.send(message);
    } catch {
      giveUp(); // The kernel was restarted.
    }
  };
  const draw = () => {
    const html = model.get("html");
    if (html === drawn) return;
    const focused = el.contains(document.activeElement);
    el.innerHTML = drawn = html;
    const lab = model.widget_manager?.rendermime;
    if (lab?.resolver && lab.linkHandler) el.querySelectorAll("a").forEach((a) => openInside(lab, a));
    // A lesson's title and question come from its Markdown, and so may hold a formula.
    for (const words of el.querySelectorAll(".ml-written")) {
      if (words.textContent.includes("$")) lab?.latexTypesetter?.typeset(words);
    }
    if (!focused) return;
    const first = (selector) => el.querySelector(selector);
    const place = first("[name=answer]:checked") ?? first("[name=answer], .ml-pause, summary, .ml-main");
    place?.focus({ preventScroll: true });
    if (el.getBoundingClientRect().top < 100) el.scrollIntoView({ block: "start" });
  };
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    if (waiting) return;
    waiting = setTimeout(giveUp, PATIENCE_MS);
    send(Object.fromEntries(new FormData(event.target, event.submitter)));
  });
  // The second half of a double click would press whatever the first has put under the pointer.
  el.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button,summary,.ml-choices")) event.preventDefault();
  });
  // JupyterLab keeps every key but those that answering needs, so that Ctrl+S still saves.
  el.onkeypress = (event) => !(event.key === "Enter" && (event.shiftKey || event.ctrlKey));
  el.addEventListener("keydown", (event) => {
    const { key, target, isComposing } = event;
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("input") || key === "Enter" || key === " ") event.stopPropagation();
    // JupyterLab swallows the key press by which Enter would press a button or open a list.
    if (key !== "Enter" || isComposing || !target.matches("input,button,summary")) return;
    event.preventDefault();
    if (event.repeat) return;
    (target.matches("input") ? target.closest("details,form").querySelector("button") : target).click();
  });
  model.on("change:html", draw);
  model.on("change:turn", () => {
    waiting = clearTimeout(waiting);
    el.firstChild.classList.remove("ml-gone");
    draw();
  });
  draw();
  if (!model.widget_manager) return;
  // Each lesson has a kernel of its own, so this one hears nothing of what was done in another tab.
  const returning = new IntersectionObserver((views) => views.at(-1).isIntersecting && send({}));
  returning.observe(el);
  return () => returning.disconnect();
}

export default { render };
