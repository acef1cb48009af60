/** Stands between a page and the server, to lose, delay or alter what passes. Fit it before loading. */
export async function tapWire(page) {
  const wire = {
    /** Every request that the page has made. */
    sent: [],
    sockets: [],
    /** Given each request or server message; what it returns is passed on, if anything. */
    up: (request) => request,
    down: (message) => message,
    /** While true, new sockets are closed at once. */
    refusing: false,
    get latest() {
      return wire.sockets.at(-1);
    },
  };
  await page.routeWebSocket(/\/ws$/, (client) => {
    if (wire.refusing) return client.close();
    const server = client.connectToServer();
    const socket = {
      /** While true, nothing passes and nothing closes, as after a phone has slept. */
      silent: false,
      close: () => Promise.all([client.close(), server.close()]),
      toPage: (message) => client.send(JSON.stringify(message)),
      toServer: (request) => server.send(JSON.stringify(request)),
    };
    wire.sockets.push(socket);
    client.onMessage((text) => {
      wire.sent.push(JSON.parse(text));
      const request = !socket.silent && wire.up(JSON.parse(text));
      if (request) socket.toServer(request);
    });
    server.onMessage((text) => {
      const message = !socket.silent && wire.down(JSON.parse(text));
      if (message) socket.toPage(message);
    });
    client.onClose(() => socket.silent || server.close());
  });
  return wire;
}
