// Node's socket.io, with everybody in one room.
const { createServer } = require("node:http");
const { Server } = require("socket.io");

const http = createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    io.to("room").emit("frame", JSON.parse(Buffer.concat(chunks)));
    response.writeHead(204).end();
  });
});
const io = new Server(http, { transports: ["websocket"], perMessageDeflate: false });
io.on("connection", (socket) => socket.join("room"));
http.listen(Number(process.argv[2]), "127.0.0.1");
