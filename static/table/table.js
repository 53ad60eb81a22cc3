import "./spread.js";
import "./notes.js";
import "./tabs.js";
import "./handouts.js";
import "./aim.js";
import "./steady.js";
import "./follow_up.js";
import "./show.js";
