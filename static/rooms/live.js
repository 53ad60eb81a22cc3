// What every live page needs, with or without a log.
import "./line.js";
import "./actions.js";
import "./focus.js";
import "./drawer.js";
import "../site/copy.js";
