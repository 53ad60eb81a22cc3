import "./spread.js";
import "./notes.js";
import "./plot.js";
import "./targets.js";
import "./ticker.js";
import "./keyboard.js";
