// The chat box is a textarea because an input would join pasted lines, and a whisper on the second would be
// said aloud. Enter still sends.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!event.target.matches(".chat-form textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
