// Runs a WASI command with this process's arguments, environment and standard streams.
// The program sees the host's files by absolute path; its working directory is the root.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({
  version: "preview1",
  args,
  env: process.env,
  preopens: { "/": "/" },
  returnOnExit: true,
});
// Rust's std refers to thread functions that Debian's wasi-libc lacks. No thread can be
// started on this target, so they are never called.
const missing = (name) => () => {
  throw new Error(`${name} is not in wasi-libc`);
};
const env = new Proxy({}, { get: (_, name) => missing(name) });
const imports = { env, wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
process.exitCode = wasi.start(instance);
