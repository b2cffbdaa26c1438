// Picks a frame that Python drew. No arithmetic or drawing of a lesson belongs here.
const SVG = "http://www.w3.org/2000/svg";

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

function dragArea({ box, x, y }, stage, turn) {
  const area = place(document.createElement("div"), box);
  area.className = "ml-drag";
  area.style.cursor = x && y ? "move" : x ? "ew-resize" : "ns-resize";
  area.style.touchAction = y ? "none" : "pan-y";
  const follow = (event) => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    const positions = {};
    if (x) positions[x.dial] = nearest(x.stops, (event.clientX - left) / width);
    if (y) positions[y.dial] = nearest(y.stops, (event.clientY - top) / height);
    turn(positions);
  };
  area.onpointerdown = (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    area.setPointerCapture(event.pointerId);
    follow(event);
  };
  area.onpointermove = (event) => area.hasPointerCapture(event.pointerId) && follow(event);
  return area;
}

function switchButton({ box, name }, flip) {
  const button = place(document.createElement("button"), box);
  button.className = "ml-switch";
  button.ariaLabel = name;
  button.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes Enter for itself
  button.onclick = flip;
  return button;
}

function render({ model, el }) {
  const { backdrop, dials, drag } = model.get("scene");
  const position = (i) => model.get(`dial${i}`);
  const turn = (positions) => {
    for (const [i, to] of Object.entries(positions)) model.set(`dial${i}`, to);
    model.save_changes();
  };

  const stage = document.createElement("div");
  stage.className = "ml-stage";
  stage.innerHTML = backdrop;
  stage.firstChild.ariaHidden = "true";
  const overlay = stage.appendChild(stage.firstChild.cloneNode(false));
  Object.assign(overlay, { ariaHidden: null, role: "img" });
  const layer = () => overlay.appendChild(document.createElementNS(SVG, "g"));
  const shared = layer();
  const layers = model.get("film").frames[0].map(layer);
  const switches = dials.map(
    (dial, i) => dial.box && switchButton(dial, () => turn({ [i]: 1 - position(i) })),
  );
  stage.append(...drag.map((area) => dragArea(area, stage, turn)), ...switches.filter(Boolean));

  const drawn = new Map();
  const draw = (group, svg) => {
    if (drawn.get(group) !== svg) group.innerHTML = svg;
    drawn.set(group, svg);
  };
  // A film drawn on demand may lack the current state: then the next film is on its way.
  const show = (otherwise) => {
    switches.forEach((button, i) => button && (button.ariaPressed = String(position(i) === 1)));
    const film = model.get("film");
    const found = film.states.indexOf(dials.map((_, i) => position(i)).join());
    const frame = found < 0 ? otherwise : found;
    if (frame === null) return;
    draw(shared, film.shared);
    film.frames[frame].forEach((part, i) => draw(layers[i], film.parts[part]));
    overlay.ariaLabel = film.captions[frame];
  };
  dials.forEach((_, i) => model.on(`change:dial${i}`, () => show(null)));
  model.on("change:film", () => show(0));
  show(0);
  el.append(stage);
}

export default { render };
