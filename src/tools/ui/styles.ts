import { sheetOf } from '../editing/make.js';

/** For all below `.tool`, in the colours `--ground`, `--ink` and `--lit`. */
export const toolStyles = sheetOf(/* css */ `
  .tool {
    --panel: color-mix(in srgb, var(--ink) 6%, var(--ground));
    --raised: color-mix(in srgb, var(--ink) 14%, var(--ground));
    --line: color-mix(in srgb, var(--ink) 22%, var(--ground));
    --dim: color-mix(in srgb, var(--ink) 72%, var(--ground));
    --bad: color-mix(in srgb, #ff5c5c 62%, var(--ink));
    color: var(--ink);
    font: 13px/1.3 system-ui, sans-serif;
    letter-spacing: normal;
    text-align: left;
    text-shadow: none;
    direction: ltr;
    scrollbar-color: var(--line) transparent;
  }
  .tool * { box-sizing: border-box; scrollbar-width: thin; }
  .tool [hidden] { display: none !important; }
  .tool :focus-visible { outline: 2px solid var(--lit); outline-offset: -1px; }
  .tool p { margin: 0; }

  .bar { display: flex; flex: none; align-items: center; gap: 4px; padding: 4px 8px; }
  .gap { flex: 1; }
  .tool :is(.bar, .field, .palette, .notice) button {
    flex: none;
    min-width: 26px;
    height: 26px;
    padding: 0 8px;
    border: 1px solid transparent;
    border-radius: 6px;
    background: var(--raised);
    color: inherit;
    font: inherit;
    white-space: nowrap;
    cursor: pointer;
  }
  .tool :is(.bar, .field) button.square { display: grid; place-items: center; padding: 0; background: none; }
  .tool :is(.bar, .field, .palette, .notice) button:hover { border-color: var(--dim); }
  .tool .bar button[aria-pressed='true'], .tool .bar button[aria-expanded='true']:not(.square) {
    background: var(--lit);
    color: var(--ground);
  }
  .tool button[aria-disabled] { opacity: 0.38; cursor: default; }
  .tool .icon { position: static; width: 16px; height: 16px; }
  .tool .icon path { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; }

  .tool :is(input, select, textarea) { min-width: 0; margin: 0; color: inherit; font: inherit; accent-color: var(--lit); }
  .tool :is(input:not([type=checkbox], [type=range]), select, textarea) {
    height: 24px;
    padding: 0 5px;
    border: 1px solid var(--line);
    border-radius: 5px;
    background: var(--ground);
  }
  .tool ::placeholder { color: color-mix(in srgb, var(--ink) 58%, var(--ground)); }
  .tool [type='checkbox'] { width: 16px; height: 16px; }

  .fields { min-width: 0; margin: 0; padding: 2px 4px 8px 10px; border: 0; }
  .fields:disabled button { display: none; }
  .field { display: grid; grid-template-columns: minmax(72px, 31%) minmax(0, 1fr) 26px; align-items: center; min-height: 28px; }
  .field .name { padding-right: 6px; overflow: hidden; color: var(--dim); white-space: nowrap; text-overflow: ellipsis; }
  .given .name { color: inherit; font-weight: 600; }
  .inputs { display: flex; align-items: center; gap: 3px; }
  .inputs:has(.word) { flex-wrap: wrap; gap: 5px 9px; padding: 4px 0; }
  .inputs > :is(input:not([type]), select) { flex: 1; width: 0; }
  .word { display: flex; align-items: center; gap: 3px; }
  .tool .inputs [type='color'] { flex: none; width: 34px; padding: 0 1px; cursor: pointer; }
  .unset { opacity: 0.35; }
  .tool .inputs .axis-x { border-left: 3px solid #f2555a; }
  .tool .inputs .axis-y { border-left: 3px solid #5cc74f; }
  .tool .inputs .axis-z { border-left: 3px solid #4a90ff; }
  .tool .field .undo { color: var(--dim); }
  .remark { grid-column: 2 / -1; padding-bottom: 3px; color: var(--dim); font-size: 12px; overflow-wrap: anywhere; }
  .remark:empty, .faults:empty { display: none; }
  .bad :is(.remark, .name), .faults { color: var(--bad); }
  .tool .bad .inputs > :is(input, select) { border-color: var(--bad); }
  .faults { padding: 4px 0; white-space: pre-line; }
  .adder { width: calc(100% - 26px); margin-top: 6px !important; }

  .tool .notice { margin: 4px 8px; padding: 6px 8px; border-left: 3px solid var(--lit); border-radius: 4px; background: var(--raised); }
  .tool .notice button { display: block; margin-top: 5px; border-color: var(--dim); }
  .tool .hint { padding: 10px; color: var(--dim); }
  .tool .status { flex: none; min-height: 25px; padding: 4px 10px; border-top: 1px solid var(--line); color: var(--dim); font-size: 12px; }
  .tool textarea.by-hand { position: absolute; z-index: 2; inset: 40px 8px 48px; width: auto; height: auto; font: 12px monospace; white-space: pre; resize: none; }
  @media (forced-colors: active) {
    .tool :is([aria-pressed='true'], [aria-selected='true']) { outline: 2px solid Highlight; }
  }
`);
