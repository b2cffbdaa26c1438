// Picks a frame that Python drew. No arithmetic or drawing of a lesson belongs here.
const SVG = "http://www.w3.org/2000/svg";
const SIDEWAYS_PIXELS = 10;

// JupyterLab hears every key that a control does not stop.
const isPlain = ({ shiftKey, ctrlKey, metaKey, altKey }) => !(shiftKey || ctrlKey || metaKey || altKey);

function place(element, [left, top, width, height]) {
  for (const [side, share] of Object.entries({ left, top, width, height })) {
    element.style[side] = `${100 * share}%`;
  }
  return element;
}

function nearest(stops, at) {
  const distances = stops.map((stop) => Math.abs(stop - at));
  return distances.indexOf(Math.min(...distances));
}

const SCALES = { "": 1, "%": 0.01, k: 1e3, K: 1e3, M: 1e6, 万: 1e4 };

// A text cut into words and numbers, in turn.
function pieces(text) {
  return text
    .replace(/(×?)10([⁻⁰¹²³⁴-⁹]+)/, (_, times, power) => `${times ? "" : 1}e${power}`)
    .normalize("NFKC")
    .trim()
    .replace(/[−ー]/g, "-")
    .replace(/(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?!\d)/g, (grouped) => grouped.replace(/[, ]/g, ""))
    .replace(/[,。]/, ".")
    .split(/([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?: ?[%kKM万])?)/);
}

// The stop that a typed text means: a number, alone or worded as the labels are. Otherwise null.
function typed({ labels }, text) {
  const valueOf = (piece) => parseFloat(piece) * SCALES[piece.match(/[%kKM万]?$/)[0]];
  const [given, written] = [pieces(text), labels.map(pieces)];
  const at = written[0].findIndex((piece, i) => piece !== written.at(-1)[i]);
  const isAlone = given.length === 3 && !given[0] && !given[2];
  const isWorded = given.length === written[0].length && given.every((piece, i) => i === at || piece === written[0][i]);
  if (at < 0 || !(isAlone || isWorded)) return null;
  const [piece, stops] = [given[isAlone ? 1 : at], written.map((label) => valueOf(label[at]))];
  const [low, high, finest] = [Math.min(...stops), Math.max(...stops), Math.min(...stops.filter((stop) => stop > 0))];
  let number = valueOf(piece);
  if (piece.endsWith("%") && finest >= 1) return null;
  // Among percentages 80 is 80%, and so is 0.8, unless the scale has a place for 0.8% too.
  if (written[0][at].endsWith("%") && !piece.endsWith("%")) {
    const fitsAsPercent = number >= 1 || number / 100 >= finest;
    if (fitsAsPercent && number < 1 && number <= high) return null;
    if (fitsAsPercent) number /= 100;
  }
  return nearest(stops, Math.min(Math.max(number, low), high));
}

// ipywidgets lets one type in the number beside a slider, and then ignores what was typed.
function acceptTyping(box, dials, position, turn) {
  const sliders = [...dials.keys()].filter((i) => dials[i].kind === "slider");
  const commit = ({ target }) => {
    const i = sliders[[...box.querySelectorAll(".widget-slider .widget-readout")].indexOf(target)];
    if (i === undefined) return;
    const to = typed(dials[i], target.textContent) ?? position(i);
    target.textContent = dials[i].labels[to];
    turn({ [i]: to });
  };
  box.addEventListener("focusout", commit);
  box.addEventListener("focusin", ({ target }) => target.matches(".widget-readout") && getSelection().selectAllChildren(target));
  // This captures, since ipywidgets would swallow every Enter.
  const pressed = (event) => {
    const { key, target, ctrlKey, metaKey, isComposing } = event;
    if (!target.matches(".widget-readout") || isComposing) return;
    if ((ctrlKey || metaKey) && /^[azy]$/i.test(key)) event.stopPropagation();
    if (key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    commit(event);
    if (isPlain(event)) return getSelection().selectAllChildren(target);
    const cell = target.closest(".jp-Cell");
    cell?.focus();
    cell?.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  box.addEventListener("keydown", pressed, true);
}

function dragArea({ box, x, y }, stage, turn) {
  const area = place(document.createElement("div"), box);
  area.className = "ml-drag";
  area.style.cursor = x && y ? "move" : x ? "ew-resize" : "ns-resize";
  const follow = (event) => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    const positions = {};
    if (x) positions[x.dial] = nearest(x.stops, (event.clientX - left) / width);
    if (y) positions[y.dial] = nearest(y.stops, (event.clientY - top) / height);
    turn(positions);
  };
  // A finger may be about to scroll, so it counts only once it has tapped or set off sideways.
  let undecided = null;
  area.onpointerdown = (event) => {
    if (event.button !== 0) return;
    area.setPointerCapture(event.pointerId);
    undecided = event.pointerType === "mouse" ? null : event;
    if (undecided) return;
    event.preventDefault();
    if (document.activeElement?.matches(".widget-readout, .readout")) document.activeElement.blur();
    follow(event);
  };
  area.onpointermove = (event) => {
    if (!area.hasPointerCapture(event.pointerId)) return;
    if (undecided) {
      const [across, down] = ["screenX", "screenY"].map((c) => Math.abs(event[c] - undecided[c]));
      if (across < SIDEWAYS_PIXELS || across < 1.5 * down) return;
      undecided = null;
    }
    follow(event);
  };
  area.onclick = (event) => undecided && follow(event);
  return area;
}

function switchButton({ box, name }, flip) {
  const button = place(document.createElement("button"), box);
  button.className = "ml-switch";
  button.ariaLabel = name;
  button.onkeydown = (event) => void (isPlain(event) && ["Enter", " "].includes(event.key) && event.stopPropagation());
  button.onclick = flip;
  return button;
}

// A film drawn on demand may lack the current state: then the next film is on its way.
function listedFrame(film, state, otherwise) {
  const found = film.states.indexOf(state.join());
  const frame = found < 0 ? otherwise : found;
  return frame === null ? null : { parts: film.frames[frame], caption: film.captions[frame] };
}

// The film of a grid of switches has frames for each part of the picture. See switchboard.py.
function talliedFrame(film, state) {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const parts = [];
  const shares = film.tallies.map(({ weights, layers, frames, shares }) => {
    const key = sum(weights.map((weight, i) => weight * state[i]));
    layers.forEach((layer, i) => (parts[layer] = frames[key][i]));
    return shares[key] ?? NaN;
  });
  for (const { layer, of, labels } of film.means) {
    const mean = sum(of.map((i) => shares[i])) / of.length;
    parts[layer] = labels.at(Number.isNaN(mean) ? -1 : film.edges.filter((e) => e <= mean).length);
  }
  const written = (_, name) => film.parts[parts[film.told[name]]].replace(/<[^>]*>/g, "").trim();
  return { parts, caption: film.caption.replace(/{(\w+)}/g, written) };
}

// Returns the stage for one layout, and a function that shows a state on it.
function build({ backdrop, dials, drag }, position, turn) {
  const stage = document.createElement("div");
  stage.className = "ml-stage";
  stage.innerHTML = backdrop;
  stage.firstChild.ariaHidden = "true";
  const overlay = stage.appendChild(stage.firstChild.cloneNode(false));
  Object.assign(overlay, { ariaHidden: null, role: "img" });
  const switches = dials.map(
    (dial, i) => dial.box && switchButton(dial, () => turn({ [i]: 1 - position(i) })),
  );
  stage.append(...drag.map((area) => dragArea(area, stage, turn)), ...switches.filter(Boolean));

  const layers = [];
  const draw = (svg, i) => {
    layers[i] ??= { group: overlay.appendChild(document.createElementNS(SVG, "g")) };
    if (layers[i].svg !== svg) layers[i].group.innerHTML = layers[i].svg = svg;
  };
  const show = (film, otherwise) => {
    switches.forEach((button, i) => button && (button.ariaPressed = String(position(i) === 1)));
    const state = dials.map((_, i) => position(i));
    const frame = film.tallies ? talliedFrame(film, state) : listedFrame(film, state, otherwise);
    if (!frame) return;
    [film.shared, ...frame.parts.map((part) => film.parts[part])].forEach(draw);
    overlay.ariaLabel = frame.caption;
  };
  return { stage, show };
}

function render({ model, el }) {
  const { dials, least } = model.get("scene");
  const position = (i) => model.get(`dial${i}`);
  const turn = (positions) => {
    for (const [i, to] of Object.entries(positions)) model.set(`dial${i}`, to);
    model.save_changes();
  };

  let view, isNarrow, box;
  const layout = () =>
    isNarrow ? model.get("narrow") : { scene: model.get("scene"), film: model.get("film") };
  const fit = (width) => {
    const cramped = width > 0 && width < least;
    if (cramped && !model.get("cramped")) {
      model.set("cramped", true);
      model.save_changes();
    }
    const narrow = cramped && Boolean(model.get("narrow")?.scene);
    if (narrow !== isNarrow) {
      isNarrow = narrow;
      view = build(layout().scene, position, turn);
      view.stage.classList.toggle("ml-narrow", narrow);
      if (narrow) view.stage.style.minWidth = `${layout().scene.least}px`;
      el.replaceChildren(view.stage);
    }
    view.show(layout().film, 0);
  };
  dials.forEach((_, i) => model.on(`change:dial${i}`, () => view.show(layout().film, null)));
  for (const name of ["film", "narrow"]) model.on(`change:${name}`, () => fit(el.clientWidth));
  el.classList.add("ml-player");
  fit(el.clientWidth);

  const watcher = new ResizeObserver(() => {
    if (!box && (box = el.closest(".ml-explorer"))) acceptTyping(box, dials, position, turn);
    // A new layout changes the height, which an observer may not do in its own callback.
    if (el.clientWidth) requestAnimationFrame(() => fit(el.clientWidth));
  });
  watcher.observe(el);
  return () => watcher.disconnect();
}

export default { render, typed };
