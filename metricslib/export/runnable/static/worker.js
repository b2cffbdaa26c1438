// Runs in a worker, which the page can end whatever Python is doing. The first message brings
// the runtime's files; each later one is a request for kernel.py.
async function start(files) {
  const script = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const [{ loadPyodide }, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
  // Pyodide asks for the rest by address. It gets them from memory, and reaches no host.
  self.fetch = async (address) =>
    new Response(files[String(address).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const python = await loadPyodide({ indexURL: `${origin}/`, createPyodideModule: core.default, stdin: () => null });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]"); // English
  // The lecturer's folder is where Python works, as in a notebook. The rest are libraries.
  for (const name of Object.keys(files).filter((name) => name.endsWith(".tar"))) {
    python.unpackArchive(files[name], "tar", name === "folder.tar" ? {} : { extractDir });
  }
  return python.pyimport("metricslib.export.runnable.kernel").answer;
}

let answer;
// Some failures to start reach no caller.
onunhandledrejection = ({ reason }) => postMessage({ crash: String(reason) });
onmessage = async ({ data }) => {
  if (answer) postMessage({ reply: JSON.parse(answer(JSON.stringify(data))) });
  else postMessage({ reply: Boolean((answer = await start(data))) });
};
