// Jupyter drops its connection to the kernel on too large a message, so of such a file only the
// name is sent.
export default {
  render({ model, el }) {
    const input = document.createElement("input");
    Object.assign(input, { type: "file", accept: model.get("accept"), hidden: true });
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      model.send(file.name, undefined, file.size > model.get("limit") ? [] : [await file.arrayBuffer()]);
      input.value = ""; // Or the same file, corrected, would be no change.
    };
    const button = document.createElement("button");
    button.className = "jupyter-widgets jupyter-button widget-button";
    button.textContent = model.get("label");
    button.style.cssText = "width: auto; min-width: 148px";
    button.onclick = () => input.click();
    el.append(button, input);
  },
};
