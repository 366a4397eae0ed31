// Serves the built page for as long as the tests run, and finds the browsers.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
export const root = path.join(import.meta.dirname, "..");

const server = createServer(async (request, response) => {
  const file = path.join(root, new URL(request.url, "http://localhost").pathname);
  const content = await readFile(file).catch(() => undefined);
  response.writeHead(content ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "text/plain" }).end(content);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
server.unref();
export const address = `http://127.0.0.1:${server.address().port}/index.html`;

export const onPath = (name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)).find(existsSync);
export const linkTo = (pack) => `#${new URLSearchParams({ play: pack })}`;
