/** The page's window, in the functions of in-page.mjs. The commands are type-checked for Node, which has no DOM. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
declare const window: any;
