import "./tiles.js";
import "./tokens.js";
import "./marks.js";
import "./camera.js";
import "./blows.js";
import "./tools.js";
import "./pings.js";
import "./cursor.js";
import "../uploads/limit.js";
import { board } from "./view.js";

requestAnimationFrame(() => (board.dataset.ready = ""));
