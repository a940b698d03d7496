/** The dialog that is in front of everything, if one is open. Nothing behind it can be used. */
export const frontDialog = () => [...document.querySelectorAll("dialog:modal")].at(-1);
