import "./tiles.js";
import "./tokens.js";
import "./tools.js";
import "./pings.js";
import "./cursor.js";
import "../uploads/limit.js";
import { board } from "./view.js";

board.dataset.ready = "";
