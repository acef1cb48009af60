import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";

/**
 * Stands between browsers and `server`, service workers included. Set `unplugged` to cut requests
 * off (all, or those whose path a pattern matches), and `release` to pretend an upgrade.
 */
export async function startRelay(server) {
  const { hostname: host, port } = new URL(server.url);
  const isCut = ({ url }) => relay.unplugged === true || relay.unplugged?.test?.(url);
  const relay = createServer((request, response) => {
    relay.asked.push(request.url);
    if (isCut(request)) return request.destroy();
    // Each release has a folder of its own, and the server knows no other's.
    const path = request.url.replace(new RegExp(`(/v/\\w{16})r${relay.release}/`), "$1/");
    const headers = { ...request.headers, "accept-encoding": "identity", "if-none-match": "" };
    const onward = forward({ host, port, path, method: request.method, headers }, (answer) =>
      pass(answer, response, relay.release),
    );
    request.pipe(onward).on("error", () => request.destroy());
  });
  relay.on("upgrade", (request, client) => {
    if (isCut(request)) return client.destroy();
    const upstream = connect(port, host);
    const lines = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    client.pipe(upstream).pipe(client);
    for (const end of [client, upstream]) end.on("error", () => client.destroy());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return Object.assign(relay.unref(), {
    release: 1,
    asked: [],
    url: `http://127.0.0.1:${relay.address().port}/`,
  });
}

async function pass(answer, response, release) {
  // Latin-1 leaves every byte as it is.
  let body = Buffer.concat(await answer.toArray().catch(() => [])).toString("latin1");
  body = body.replace(/\b(v\/\w{16})\//g, `$1r${release}/`);
  if (/\/(main|page)\.js$/.test(answer.req.path) && answer.statusCode === 200)
    body += `(window.releases ??= []).push(${release});`;
  response.writeHead(answer.statusCode, { ...answer.headers, "content-length": body.length });
  response.end(body, "latin1");
}
