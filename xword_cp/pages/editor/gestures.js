// One gesture makes one action. Whatever an action brings under the pointer, or gives the focus to,
// does not get the rest of the gesture.

const isTextField = (element) => element.matches("textarea, input:is([type=text], :not([type]))");

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// The second click of a double click presses only a control that is meant to be pressed again.
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, [role=option]");
    if (event.detail > 1 && control && !control.matches("[data-repeats]")) swallow(event);
  },
  true,
);

// A key that is held goes on moving, typing and erasing, and nothing else.
addEventListener(
  "keydown",
  (event) => {
    const isPress = event.key === "Enter" || event.key === "Escape";
    if (event.repeat && (isPress || (event.key === " " && !isTextField(event.target))))
      swallow(event);
  },
  true,
);

/**
 * Open a dialog with its fields as new. Unless it has a field to type in, the focus is on the dialog
 * itself, so that keys which were meant for the grid press nothing.
 */
export function showDialog(dialog) {
  dialog.querySelector("form:not([data-keeps])")?.reset();
  for (const error of dialog.querySelectorAll(".error")) error.textContent = "";
  dialog.returnValue = "";
  dialog.tabIndex = -1;
  dialog.showModal();
  (dialog.querySelector("[autofocus]") ?? dialog).focus();
}

for (const closer of document.querySelectorAll("[data-close]")) {
  closer.onclick = () => closer.closest("dialog").close();
}
