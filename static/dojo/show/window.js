import "../door.js";

// When the fighters go on to another duel, this page's own address leads there.
const onward = document.getElementById("onward");
new MutationObserver(() => onward.firstElementChild && location.reload()).observe(onward, { childList: true });
