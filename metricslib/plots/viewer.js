function render({ model, el }) {
  const show = () => (el.innerHTML = model.get("html"));
  model.on("change:html", show);
  show();
  const watcher = new ResizeObserver(([{ contentRect: { width } }]) => {
    if (!width || width >= model.get("least") || model.get("cramped")) return;
    model.set("cramped", true);
    model.save_changes();
  });
  watcher.observe(el);
  return () => watcher.disconnect();
}
export default { render };
