// Jupyter drops its connection to the kernel on too large a message, so such a file is held back.
export default {
  async initialize({ model }) {
    const upload = await model.widget_manager.get_model(model.get("upload_id"));
    upload.on("change:value", () => {
      const [file] = upload.get("value");
      if (file?.size > model.get("limit")) {
        upload.set("value", []);
        model.send(file.name);
      }
    });
  },
};
